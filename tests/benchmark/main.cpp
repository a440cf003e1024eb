// Times a build of stripesim, alone or beside another. docs/performance.md explains the rows.
#include <fmt/core.h>

#include "sim/presets/presets.hpp"
#include "sim/replay/replay.hpp"
#include "sim/study/score/silicon_data.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "tests/benchmark/records.hpp"

namespace stripesim::benchmark {
namespace {

constexpr int rounds = 5;

std::vector<std::filesystem::path> multi_core_traces(const std::filesystem::path& folder) {
    auto files = files_under(folder, ".json");
    std::erase_if(files, is_one_core_trace);
    return files;
}

void measure_trace_processes(Records& records, const std::filesystem::path& folder) {
    std::vector<Arguments> commands;
    for (const auto& file : multi_core_traces(folder)) commands.push_back({"replay", file, "--chip", "n300"});
    records.measure(fmt::format("{} traces, a process each", commands.size()), commands);
}

/// In this process, so that start-up and parsing are left out.
void measure_trace_simulation(Records& records, const std::filesystem::path& folder) {
    const ChipSpec chip = load_chip("n300");
    double fast = 0;
    double reference = 0;
    for (const auto& file : multi_core_traces(folder)) {
        const Trace trace = read_trace(file);
        const auto seconds = [&](const char* name, Stepping stepping) {
            return records.seconds_in_process(name + file.string(), [&] {
                replay(trace, chip, {stepping, false, ""});
            });
        };
        fast += seconds("fast", Stepping::fast);
        reference += seconds("reference", Stepping::reference);
    }
    records.ratio("Traces: reference over fast, simulation only", reference / fast, "5 or more");
}

void measure_traffic(Records& records) {
    const Arguments stream{"run", data_folder() / "tests/benchmark/data/stream.toml"};
    const Cost whole = records.measure("140 cores, 256 MiB", {stream});
    const Cost unchecked = records.measure("  with --no-check", {stream + Arguments{"--no-check"}});
    const Cost reference = records.measure("  with --reference", {stream + Arguments{"--reference"}});
    const Cost tenth =
        records.measure("  a tenth of the bytes", {stream + Arguments{"--set", "buffers.input.pages=13107"}});
    records.ratio("140 cores: reference over fast", reference.seconds / whole.seconds, "5 or more");
    records.ratio("140 cores: checker on over off", whole.seconds / unchecked.seconds, "1.3 or less");
    records.ratio("Ten times the bytes: time", whole.seconds / tenth.seconds, "11 or less");
    records.ratio("Ten times the bytes: memory", whole.peak_mib / tenth.peak_mib, "1");

    const std::string grid = "[[0, 0], [7, 7]]";
    records.measure("All to all in L1, 64 cores",
                    {{"run", data_folder() / "scenarios/silicon/tenstorrent/l1_unicast.toml", "--no-check",
                      "--set", "issuers=" + grid, "--set", "targets=" + grid, "--set", "to_itself=true",
                      "--set", "transactions=4"}});
    records.measure("Multicast feed, 64 cores",
                    {{"run", data_folder() / "scenarios/examples/matmul_feed.toml", "--set", "side=8",
                      "--set", "steps=64"}});

    const Arguments sweep{
        "compare", stream[1], "--set", "mib=32", "--vary", "kernels.0.start_delay=0,1,2,3,4,5,6,7", "--jobs"};
    const Cost one = records.measure("compare, 8 cases, one job", {sweep + Arguments{"1"}});
    const Cost two = records.measure("  two jobs", {sweep + Arguments{"2"}});
    records.ratio("compare: one job over two", one.seconds / two.seconds, "1.8 or more");
}

void measure_one_core(Records& records) {
    const auto folder = data_folder() / "tests/benchmark/data";
    const Arguments run{"run", folder / "one_core.toml"};
    records.measure("Instruction-bound kernel", {run + Arguments{"--set", "hashes=20000000"}});
    const Arguments waits = run + Arguments{"--set", "waits=20000", "--set"};
    const Cost brief =
        records.measure("20,000 waits of 1,000 cycles", {waits + Arguments{"wait_cycles=1000"}});
    const Cost long_waits = records.measure("  of 100,000 cycles", {waits + Arguments{"wait_cycles=100000"}});
    records.ratio("Waits 100 times as long: time", long_waits.seconds / brief.seconds, "under 2");
    records.measure("Start-up: run, kernels cached", {run});
    records.measure("Start-up: replay", {{"replay", folder / "one_read.json", "--chip", "n300"}});
}

}  // namespace
}  // namespace stripesim::benchmark

int main(int argc, char** argv) try {
    using namespace stripesim::benchmark;
    Arguments programs;
    std::filesystem::path traces;
    for (const std::string& argument : Arguments(argv + 1, argv + argc)) {
        if (std::filesystem::is_directory(argument)) {
            traces = argument;
        } else {
            programs.push_back(argument);
        }
    }
    if (programs.empty() || programs.size() > 2) {
        throw std::runtime_error(
            "usage: stripesim_benchmark STRIPESIM [OTHER_STRIPESIM] [FOLDER_OF_WORMHOLE_TRACES]");
    }
    Records records(programs);
    for (int round = 1; round <= rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round, rounds);
        records.start_round();
        // What makes this process grow comes last, so that it does not hide a small command's memory.
        measure_one_core(records);
        if (!traces.empty()) measure_trace_processes(records, traces);
        measure_traffic(records);
        if (!traces.empty()) measure_trace_simulation(records, traces);
    }
    fmt::print("{}", records.text());
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
