// Times a build of stripesim, alone or beside another. docs/performance.md explains the rows.
#include <fmt/core.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "sim/presets/presets.hpp"
#include "sim/replay/replay.hpp"
#include "sim/report/table.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/files.hpp"
#include "sim/support/process.hpp"
#include "tests/benchmark/timed_process.hpp"

namespace stripesim::benchmark {
namespace {

Arguments operator+(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

class Benchmark {
public:
    explicit Benchmark(Arguments programs) : programs_(std::move(programs)) {
        for (const char* heading : {"ms", "M flit-hops/s", "M instructions/s", "peak MiB"})
            costs_.columns.push_back({heading, true});
        if (programs_.size() > 1) costs_.columns.push_back({"other build, ms", true});
    }

    /// The mean cost of the commands, each in its fastest run. A first run counts the work and fills the
    /// cache.
    Cost measure(const std::string& name, const std::vector<Arguments>& commands) {
        std::vector<Cost> costs(programs_.size());
        double flit_hops = 0;
        double instructions = 0;
        for (const Arguments& command : commands) {
            const auto result =
                nlohmann::json::parse(run_process({programs_[0], command + Arguments{"--json", "-"}}).out);
            for (const auto& link : result.value("links", nlohmann::json::array()))
                flit_hops += link["flits"].get<double>();
            for (const auto& risc : result.value("riscs", nlohmann::json::array()))
                instructions += risc["instructions"].get<double>();
            for (std::size_t build = 0; build < programs_.size(); ++build) {
                const Cost cost = fastest(programs_[build], command);
                costs[build] = {costs[build].seconds + cost.seconds,
                                std::max(costs[build].peak_mib, cost.peak_mib)};
            }
        }
        const auto count = static_cast<double>(commands.size());
        const auto rate = [&](double work) {
            return work < 1e5 ? "" : figure(work / costs[0].seconds / 1e6);
        };
        costs_.rows.push_back({name, figure(costs[0].seconds / count * 1000), rate(flit_hops),
                               rate(instructions), fmt::format("{:.0f}", costs[0].peak_mib)});
        if (costs.size() > 1) costs_.rows.back().emplace_back(figure(costs[1].seconds / count * 1000));
        return {costs[0].seconds / count, costs[0].peak_mib};
    }

    void ratio(const char* name, double value, const char* target) {
        ratios_.rows.push_back({name, fmt::format("{:.2f}", value), target});
    }

    std::string text() const { return table_text(costs_) + '\n' + table_text(ratios_); }

private:
    /// At least two runs, and more of a short command.
    static Cost fastest(const std::string& program, const Arguments& command) {
        Cost best = time_process(program, command);
        for (double spent = 0; spent < 0.1;) {
            const Cost cost = time_process(program, command);
            spent += cost.seconds;
            best.seconds = std::min(best.seconds, cost.seconds);
        }
        return best;
    }

    Arguments programs_;
    Table costs_{{{"Benchmark"}}};
    Table ratios_{{{"Ratio"}, {"measured", true}, {"target"}}};
};

/// In this process, so that start-up and parsing are left out.
double simulation_seconds(const std::vector<Trace>& traces, Stepping stepping) {
    const ChipSpec chip = load_chip("n300");
    const auto start = std::chrono::steady_clock::now();
    for (const Trace& trace : traces) replay(trace, chip, {stepping, false, ""});
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<std::filesystem::path> multi_core_traces(const std::filesystem::path& folder) {
    auto files = files_under(folder, ".json");
    std::erase_if(files, [](const auto& file) { return file.filename().string().starts_with("one_core"); });
    return files;
}

void measure_trace_processes(Benchmark& benchmark, const std::filesystem::path& folder) {
    std::vector<Arguments> commands;
    for (const auto& file : multi_core_traces(folder)) commands.push_back({"replay", file, "--chip", "n300"});
    benchmark.measure(fmt::format("{} traces, a process each", commands.size()), commands);
}

void measure_trace_simulation(Benchmark& benchmark, const std::filesystem::path& folder) {
    std::vector<Trace> traces;
    for (const auto& file : multi_core_traces(folder)) traces.push_back(read_trace(file));
    benchmark.ratio(
        "Traces: reference over fast, simulation only",
        simulation_seconds(traces, Stepping::reference) / simulation_seconds(traces, Stepping::fast),
        "5 or more");
}

void measure_traffic(Benchmark& benchmark) {
    const Arguments stream{"run", data_folder() / "tests/benchmark/data/stream.toml"};
    const Cost whole = benchmark.measure("140 cores, 256 MiB", {stream});
    const Cost unchecked = benchmark.measure("  with --no-check", {stream + Arguments{"--no-check"}});
    const Cost reference = benchmark.measure("  with --reference", {stream + Arguments{"--reference"}});
    const Cost tenth = benchmark.measure("  a tenth of the bytes",
                                         {stream + Arguments{"--set", "buffers.input.pages=13107"}});
    benchmark.ratio("140 cores: reference over fast", reference.seconds / whole.seconds, "5 or more");
    benchmark.ratio("140 cores: checker on over off", whole.seconds / unchecked.seconds, "1.3 or less");
    benchmark.ratio("Ten times the bytes: time", whole.seconds / tenth.seconds, "11 or less");
    benchmark.ratio("Ten times the bytes: memory", whole.peak_mib / tenth.peak_mib, "1");

    const std::string grid = "[[0, 0], [7, 7]]";
    benchmark.measure("All to all in L1, 64 cores",
                      {{"run", data_folder() / "scenarios/silicon/tenstorrent/l1_unicast.toml", "--no-check",
                        "--set", "issuers=" + grid, "--set", "targets=" + grid, "--set", "to_itself=true",
                        "--set", "transactions=4"}});
    benchmark.measure("Multicast feed, 64 cores",
                      {{"run", data_folder() / "scenarios/examples/matmul_feed.toml", "--set", "side=8",
                        "--set", "steps=64"}});

    const Arguments sweep{
        "compare", stream[1], "--set", "mib=32", "--vary", "kernels.0.start_delay=0,1,2,3,4,5,6,7", "--jobs"};
    const Cost one = benchmark.measure("compare, 8 cases, one job", {sweep + Arguments{"1"}});
    const Cost two = benchmark.measure("  two jobs", {sweep + Arguments{"2"}});
    benchmark.ratio("compare: one job over two", one.seconds / two.seconds, "1.8 or more");
}

void measure_one_core(Benchmark& benchmark) {
    const auto folder = data_folder() / "tests/benchmark/data";
    const Arguments run{"run", folder / "one_core.toml"};
    benchmark.measure("Instruction-bound kernel", {run + Arguments{"--set", "hashes=20000000"}});
    const Arguments waits = run + Arguments{"--set", "waits=20000", "--set"};
    const Cost brief =
        benchmark.measure("20,000 waits of 1,000 cycles", {waits + Arguments{"wait_cycles=1000"}});
    const Cost long_waits =
        benchmark.measure("  of 100,000 cycles", {waits + Arguments{"wait_cycles=100000"}});
    benchmark.ratio("Waits 100 times as long: time", long_waits.seconds / brief.seconds, "under 2");
    benchmark.measure("Start-up: run, kernels cached", {run});
    benchmark.measure("Start-up: replay", {{"replay", folder / "one_read.json", "--chip", "n300"}});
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
    Benchmark benchmark(programs);
    // Linux gives a child a peak memory of at least its parent's, so what makes this process grow comes last.
    measure_one_core(benchmark);
    if (!traces.empty()) measure_trace_processes(benchmark, traces);
    measure_traffic(benchmark);
    if (!traces.empty()) measure_trace_simulation(benchmark, traces);
    fmt::print("{}", benchmark.text());
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
