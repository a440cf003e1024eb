#include "sim/replay/replay.hpp"

#include <nlohmann/json.hpp>

#include "sim/presets/presets.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/sim/replay/trace_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

/// Four rounds of eight reads from Blackhole's bank 0, each with a barrier that took `wait`.
TraceText& dram_rounds(TraceText& text, NocCoord tile, Cycle wait, NocCoord endpoint = {0, 11}) {
    text.risc("NCRISC", tile);
    for (int round = 0; round < 4; ++round) {
        for (int read = 0; read < 8; ++read) text.call("READ", 60, endpoint, 16384);
        text.read_barrier(wait);
    }
    return text.end();
}

std::string dram_trace(Cycle wait = 3000) {
    TraceText text;
    return dram_rounds(text, {1, 2}, wait).json();
}

}  // namespace

TEST_CASE("Moving a trace's barrier ends leaves its prediction as it was", "[replay]") {
    const Cycle predicted = replayed(dram_trace(3000)).cycles();
    CHECK(replayed(dram_trace(80)).cycles() == predicted);
    CHECK(replayed(dram_trace(50'000)).cycles() == predicted);
    // A bank gives 64 GB/s at most.
    CHECK(static_cast<double>(predicted) > 32 * 16384 * 1.35 / 64);
}

TEST_CASE("Moving the barrier ends of the recorded traces leaves their predictions as they were",
          "[replay]") {
    const auto folder = reference_data_or_skip("silicon/traces/wormhole");
    if (!folder) return;
    for (const char* name :
         {"DRAM_TO_4x4_HEIGHT.json", "2x2_BLOCK_TO_4x4_BLOCK.json", "one_core_C_4096.json"}) {
        const Trace trace = read_trace(*folder / name);
        Trace moved = trace;
        for (RiscTrace& risc : moved.riscs) {
            for (Cycle shift = 0; TraceRecord & record : risc.records) {
                if (record.type.ends_with("BARRIER_END")) shift += 700;
                record.timestamp += shift;
            }
        }
        CHECK(replay(moved, load_chip("n300")).cycles() == replay(trace, load_chip("n300")).cycles());
    }
}

TEST_CASE("A gap that back-pressure inflated is not software time", "[replay]") {
    const auto trace = [](Cycle late_gap) {
        TraceText text;
        text.risc("NCRISC", {1, 2});
        for (int read = 0; read < 16; ++read) text.call("READ", read < 10 ? 60 : late_gap, {2, 2}, 64);
        return text.call("READ", 60, {2, 2}, 64).read_barrier(300).end().json();
    };
    CHECK(replayed(trace(900)).cycles() == replayed(trace(60)).cycles());
}

TEST_CASE("A semaphore wait ends when the predicted increment lands", "[replay]") {
    const auto trace = [](Cycle recorded_wait) {
        TraceText text;
        text.risc("BRISC", {1, 2}).call("SEMAPHORE_WAIT", recorded_wait + 200).end();
        text.risc("BRISC", {5, 2}).call("READ", 60, {0, 11}, 16384).read_barrier(recorded_wait);
        return text.call("SEMAPHORE_INC", 60, {1, 2}, 4).end().json();
    };
    const Launch result = replayed(trace(20'000));
    CHECK(result.cycles() == replayed(trace(900)).cycles());
    CHECK(result.riscs[0].end > result.riscs[1].end);
}

TEST_CASE("A replay answers what if for a port policy, a clock and a firmware", "[replay]") {
    // Banks 0 and 4 both answer along row 11, and readers east of both share its links.
    TraceText text;
    dram_rounds(text, {11, 2}, 3000);
    const std::string json = dram_rounds(text, {12, 2}, 3000, {9, 11}).json();
    const Launch recorded = replayed(json);
    const Launch greedy = replayed(json, "p150", {.port = "greedy"});
    CHECK(static_cast<double>(greedy.cycles()) < 0.8 * static_cast<double>(recorded.cycles()));
    CHECK(recorded.riscs[0].ports[0] == 2);
    CHECK(greedy.riscs[0].ports[0] == 0);

    const Launch one_reader = replayed(dram_trace());
    CHECK(replayed(dram_trace(), "p150", {}, {{"clock_mhz", "800"}}).ns() > 1.2 * one_reader.ns());
    CHECK(replayed(dram_trace(), "p150", {}, {{"firmware", "19.2"}}).ns() > 1.2 * one_reader.ns());
}

TEST_CASE("A trace that cannot be replayed is refused with the cause", "[replay]") {
    const std::string whole = dram_trace();
    CHECK_THAT(replay_refusal(whole.substr(0, whole.size() / 2)), ContainsSubstring("truncated"));
    CHECK_THAT(replay_refusal(TraceText().risc("BRISK", {1, 2}).json()), ContainsSubstring("'BRISK'"));
    CHECK_THAT(replay_refusal(""), ContainsSubstring("empty"));
    CHECK_THAT(replay_refusal("{}"), ContainsSubstring("not a NoC trace"));
    CHECK_THAT(replay_refusal(R"([{"proc": "BRISC", "sx": "1"}])"),
               ContainsSubstring("'sx' must be a whole number"));
    CHECK_THAT(replay_refusal(TraceText().risc("BRISC", {1, 1}).end().json()),
               ContainsSubstring("another chip"));
    CHECK_THAT(replay_refusal(TraceText().risc("BRISC", {12, 2}).end().json(), "n150"),
               ContainsSubstring("another chip"));
    CHECK_THAT(replay_refusal(TraceText().risc("BRISC", {1, 2}).call("FABRIC_UNICAST_WRITE", 9).json()),
               ContainsSubstring("multi-chip"));
    CHECK_THAT(replay_refusal(TraceText().risc("BRISC", {1, 2}).call("READ", 9).json()),
               ContainsSubstring("has no 'dx'"));
}

TEST_CASE("A field that a record needs is never taken as 0 when it is missing", "[replay]") {
    TraceText text;
    text.risc("BRISC", {1, 2}).call("READ", 60, {2, 2}, 64).call("WRITE_", 60, {2, 2}, 64);
    const auto whole =
        nlohmann::json::parse(text.multicast({{2, 2}, {3, 3}}, 64).read_barrier(300).end().json());
    REQUIRE(replay_refusal(whole.dump()) == "accepted");
    const auto [record, key] = GENERATE(table<std::size_t, std::string>({{0, "proc"},
                                                                         {1, "num_bytes"},
                                                                         {2, "num_bytes"},
                                                                         {3, "num_bytes"},
                                                                         {1, "noc"},
                                                                         {4, "noc"},
                                                                         {1, "dx"},
                                                                         {1, "dy"},
                                                                         {1, "sx"},
                                                                         {1, "sy"},
                                                                         {1, "type"},
                                                                         {1, "proc"},
                                                                         {1, "timestamp"},
                                                                         {3, "mcast_start_x"},
                                                                         {3, "mcast_end_y"}}));
    CAPTURE(record, key);
    const auto names_it = ContainsSubstring(fmt::format("record {}:", record + 1));
    auto trace = whole;
    trace[record][key] = nullptr;
    CHECK_THAT(replay_refusal(trace.dump()), ContainsSubstring("has no '" + key + "'"));
    trace[record].erase(key);
    CHECK_THAT(replay_refusal(trace.dump()), names_it && ContainsSubstring("has no '" + key + "'"));
}

TEST_CASE("A trace that fits both floor plans is questioned on the chip that it does not suit", "[replay]") {
    const auto trace = [](Cycle wait) {
        TraceText text;
        return text.risc("NCRISC", {1, 2}).call("READ", 60, {2, 3}, 65536).read_barrier(wait).end().json();
    };
    const TempFolder folder;
    // Blackhole's two rings are 29 hops of 9 cycles, and its L1 gives 62 bytes a cycle.
    const auto file = folder.write("trace.json", trace(29 * 9 + 65536 / 62 + 45));
    CHECK(run_stripesim({"replay", file, "--chip", "p150"}).err.empty());
    CHECK_THAT(run_stripesim({"replay", file, "--chip", "n150"}).err,
               ContainsSubstring("it fits a blackhole"));
}

TEST_CASE("A trace saved with a byte-order mark and CRLF gives the same prediction", "[replay]") {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : dram_trace()) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    CHECK(replayed(saved).cycles() == replayed(dram_trace()).cycles());
}

TEST_CASE("Replaying a folder reports each trace, and goes on past a bad one", "[replay]") {
    const TempFolder folder;
    folder.write("a.json", dram_trace());
    folder.write("b.json", "[{");
    folder.write("c.JSON", dram_trace(100));
    const auto process = run_stripesim({"replay", folder.path(), "--chip", "P150", "--json", "-"});
    CHECK(process.status == 2);
    CHECK_THAT(process.err, ContainsSubstring("b.json"));
    const auto traces = nlohmann::json::parse(process.out)["traces"];
    REQUIRE(traces.size() == 2);
    CHECK(traces[0]["bytes_read"] == 32 * 16384);
    CHECK(traces[0]["recorded_cycles"] == 50 + 4 * (8 * 60 + 3000 + 60));
}

}  // namespace stripesim::test
