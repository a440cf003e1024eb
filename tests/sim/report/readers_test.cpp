#include "sim/support/data_folder.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

/// `./quickstart test` installs them.
bool has_readers() {
    const auto marker = data_folder() / "build/tools/bin/ttnn-visualizer";
    if (!std::filesystem::exists(marker)) skip_for_want_of(marker);
    return std::filesystem::exists(marker);
}

nlohmann::json run_reader(const char* script, const Movers& user) {
    const ProcessResult ran =
        run_process({.program = data_folder() / "build/tools/bin/python",
                     .arguments = {"-I", data_folder() / "tests/sim/report/data" / script},
                     .folder = user.path(),
                     .environment = {{"HOME", user.path()}}});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    return nlohmann::json::parse(ran.out);
}

}  // namespace

TEST_CASE("a trace follows Perfetto's definition, and has the same events in both formats", "[readers]") {
    if (!has_readers()) return;
    const Movers user;
    for (const char* file : {"t.pftrace", "t.json"})
        REQUIRE(user.run({"run", "movers.toml", "--trace", file}).status == 0);
    const nlohmann::json counts = run_reader("read_traces.py", user);
    CHECK(counts.at("batch") == 2 * 4);
    CHECK(counts.at("in a read barrier") == 2 * 4);
    CHECK(counts.at("NCRISC read on NoC 0") == 2 * 4 * 8);
}

TEST_CASE("tt-perf-report and ttnn-visualizer read a ttnn program's ops and transfers", "[readers][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python || !has_readers()) return;
    const Movers user;
    const ProcessResult ran =
        user.run({"exec", "--chip", "n300", "--json", "out.json", "--ops-csv", "ops_perf_results.csv",
                  "--npe", "npe.json", "--", *python, data_folder() / "tests/sim/report/data/model.py"});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    const auto launches = nlohmann::json::parse(user.read("out.json")).at("launches");
    REQUIRE(launches.size() == 2);
    CHECK(launches[0].at("op").at("outputs") ==
          nlohmann::json::parse(R"([{"shape": [60, 64], "padded_shape": [64, 64],
          "dtype": "BFLOAT16", "layout": "TILE", "memory": "L1_INTERLEAVED"}])"));
    CHECK(launches[1].at("op").at("inputs") == launches[0].at("op").at("outputs"));
    CHECK(launches[1].at("op").at("outputs") == launches[0].at("op").at("outputs"));

    const nlohmann::json found = run_reader("read_ops.py", user);
    const nlohmann::json& matmul = found.at("perf_report").at(0);
    const double ns = launches[0].at("ns");
    CHECK(matmul.at("Math Fidelity") == "HiFi3 BF16 x BFP8 => BF16");
    CHECK(matmul.at("Available Cores") == "56");
    CHECK(std::stod(matmul.at("Device Time").get<std::string>()) == Approx(ns / 1000).margin(0.001));
    CHECK(std::stod(matmul.at("FLOPs").get<std::string>()) ==
          Approx(2.0 * 64 * 128 * 64 / ns / 1000).epsilon(0.001));
    CHECK(found.at("visualizer") == Words{"Matmul 64 x 128 x 64", "UnaryDeviceOperation"});
    CHECK(found.at("arch") == "wormhole_b0");
    CHECK(found.at("zones") == Words{"0 ttnn.matmul: Matmul", "1 ttnn.relu: UnaryDeviceOperation"});
    CHECK(found.at("bytes_read") ==
          launches[0].at("bytes_read").get<int>() + launches[1].at("bytes_read").get<int>());
}

}  // namespace stripesim::test
