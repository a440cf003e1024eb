#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

TEST_CASE("the Perfetto trace has each zone, wait and transfer, and its slices nest", "[trace]") {
    const auto trace = nlohmann::json::parse(Movers().run({"run", "movers.toml", "--trace", "-"}).out);
    std::map<std::string, int> counts;
    std::map<int, std::vector<std::pair<long, long>>> slices_by_thread;
    for (const auto& event : trace.at("traceEvents")) {
        ++counts[event.at("ph").get<std::string>() + " " + event.at("name").get<std::string>()];
        if (event.at("ph") != "X") continue;
        const long start = std::lround(1000 * event.at("ts").get<double>());
        slices_by_thread[event.at("tid")].emplace_back(
            start, start + std::lround(1000 * event.at("dur").get<double>()));
    }
    CHECK(counts["X batch"] == 2 * 4);
    CHECK(counts["X in a read barrier"] == 2 * 4);
    CHECK(counts["b NCRISC read on NoC 0"] == 2 * 4 * 8);
    CHECK(counts["e NCRISC read on NoC 0"] == 2 * 4 * 8);
    CHECK(slices_by_thread.size() == 2);
    int crossings = 0;
    for (const auto& [thread, slices] : slices_by_thread) {
        for (const auto& [start, end] : slices) {
            for (const auto& other : slices)
                crossings += start < other.first && other.first < end && end < other.second ? 1 : 0;
        }
    }
    CHECK(crossings == 0);
}

TEST_CASE("a NoC trace of a run replays with the same traffic and about the same time", "[trace]") {
    const Movers user;
    for (const char* mode : {"mode=0", "mode=1"}) {
        CAPTURE(mode);
        const auto run = user.json(Words{"run", "movers.toml", "--noc-trace", "t.json"} +
                                   sets({mode, "movers=6", "banks=[0,4,5]", "batch=16"}));
        const auto replayed = user.json({"replay", "t.json", "--chip", "p150-140", "--report", "r.html"});
        for (const char* field : {"reads", "writes", "bytes_read", "bytes_written"})
            CHECK(replayed.at(field) == run.at(field));
        CHECK(replayed.at("cycles") == Approx(run.at("cycles").get<double>()).epsilon(0.05));
        CHECK(replayed.at("bottleneck").at("kind") == run.at("bottleneck").at("kind"));
        CHECK_THAT(user.read("r.html"), ContainsSubstring("id='timeline'"));
    }
}

TEST_CASE("a run's NoC trace keeps its barriers on one id, and a size that the profiler would have cut",
          "[trace]") {
    const TempFolder folder;
    folder.write("reader.cpp", R"(
#include "api/dataflow/dataflow_api.h"
void kernel_main() {
    for (uint32_t block = 0; block < 40; ++block) {
        noc_async_read_set_trid(1 + block % 2);
        noc_async_read(get_noc_addr_from_bank_id<true>(0, get_arg_val<uint32_t>(0)), get_write_ptr(0) + block % 2 * 8192, 8160);
        if (block > 0) noc_async_read_barrier_with_trid(2 - block % 2);
    }
    noc_async_read_barrier();
})");
    folder.write("s.toml", R"toml(
chip.preset = "p150"
buffers.input = { page_size = 8192, pages = 1 }
cbs = [{ buffer_index = 0, page_size = 8192, total_size = 16384 }]

[[kernels]]
source = "reader.cpp"
config = "reader"
cores = "=row_major(1, 0)"
runtime_args = ["=input.address"]
)toml");
    const auto json_of = [&](const Words& arguments) {
        const auto process = run_stripesim(arguments + Words{"--json", "-"}, folder.path());
        INFO(process.err);
        REQUIRE(process.status == 0);
        return nlohmann::json::parse(process.out);
    };
    const auto run = json_of({"run", "s.toml", "--noc-trace", "t.json"});
    const auto replay = json_of({"replay", "t.json", "--chip", "p150"});
    CHECK(replay.at("bytes_read") == 40 * 8160);
    CHECK(replay.at("cycles") == Approx(run.at("cycles").get<double>()).epsilon(0.05));
    CHECK(replay.at("findings").empty());
}

}  // namespace stripesim::test
