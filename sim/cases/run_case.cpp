#include "sim/cases/run_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/cases/frozen_inputs.hpp"
#include "sim/place/place.hpp"
#include "sim/presets/chip_json.hpp"
#include "sim/summary/gpu_json.hpp"
#include "sim/summary/result_json.hpp"
#include "sim/support/digest.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/json_text.hpp"
#include "sim/support/version.hpp"

namespace stripesim {
namespace {

Reading compare_buffers(const Expectation& probe, const Run& run) {
    const auto& found = run.result.buffers;
    if (!found.contains(probe.buffer) || !found.contains(probe.equals)) return {std::nullopt, "nothing ran"};
    const auto& ours = found.at(probe.buffer);
    const auto& theirs = found.at(probe.equals);
    if (ours.size() != theirs.size()) {
        return {0, fmt::format("{} has {} and {} has {}", probe.buffer, counted(std::ssize(ours), "byte"),
                               probe.equals, with_commas(std::ssize(theirs)))};
    }
    const auto [our_byte, their_byte] = std::ranges::mismatch(ours, theirs);
    if (our_byte == ours.end()) return {1, ""};
    const auto offset = our_byte - ours.begin();
    const auto page = run.program ? offset / find_buffer(*run.program, probe.buffer).page_size : 0;
    return {0, fmt::format("byte {} of {}, in page {}, is 0x{:02x} where {} has 0x{:02x}",
                           with_commas(offset), probe.buffer, page, *our_byte, probe.equals, *their_byte)};
}

Reading read_metric(const Expectation& probe, const Scenario& scenario, bool had_errors,
                    const nlohmann::json& result) {
    try {
        const double value = evaluate_metric(probe, scenario, result);
        if (std::isfinite(value)) return {value, ""};
        return {std::nullopt, fmt::format("the metric is {}", value)};
    } catch (const InputError& error) {
        // A kernel that went wrong may never have reached what the metric names.
        if (!had_errors) throw;
        return {std::nullopt, error.what()};
    }
}

void require_room_for(const std::vector<std::string>& buffers, const Program& program) {
    constexpr std::uint64_t most_kept_gib = 1;
    std::uint64_t bytes = 0;
    for (const std::string& name : std::set(buffers.begin(), buffers.end())) {
        const Buffer& buffer = find_buffer(program, name);
        bytes += buffer.size();
        if (bytes <= most_kept_gib << 30) continue;
        throw InputError(
            buffer.where,
            fmt::format("with '{}', the buffers to dump or compare are past the limit of {} GiB in all", name,
                        most_kept_gib));
    }
}

std::string digest_of(const std::vector<std::uint8_t>& bytes) {
    return digest({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::string fingerprint(const Scenario& scenario, const Program& program, const Binaries& binaries,
                        const Method& method) {
    std::string inputs =
        fmt::format("{} {} {} {}", version(), method.check, json_line(chip_json(program.chip)),
                    scenario_text(scenario, scenario.file.parent_path()));
    for (const Buffer& buffer : program.buffers) {
        if (buffer.fill.bytes) inputs += digest_of(*buffer.fill.bytes);
    }
    if (program.launch_fault) return digest(inputs);
    for (const auto& binary : binaries) {
        inputs += digest_of(binary->code().bytes) + digest_of(binary->data().bytes);
    }
    return digest(inputs);
}

std::string fingerprint(const Scenario& scenario, const GpuChip& chip) {
    return digest(fmt::format("{} {} {}", version(), setting_text(chip.constants),
                              scenario_text(scenario, scenario.file.parent_path())));
}

Outcome run_gpu_case(const Scenario& scenario, const std::vector<Expectation>& probes) {
    const GpuRun run = run_gpu_scenario(scenario);
    const nlohmann::json result = result_json(run);
    Outcome outcome;
    outcome.readings = read_probes(probes, scenario, run, result);
    outcome.summary = summarise(result);
    outcome.fingerprint = fingerprint(scenario, run.chip);
    return outcome;
}

}  // namespace

Run run_program(Program program, const Binaries& binaries, const std::vector<Expectation>& probes,
                const Method& method, SimulateOptions options) {
    for (const Expectation& probe : probes) {
        if (!probe.metric.empty()) continue;
        options.buffers.push_back(find_buffer(program, probe.buffer, probe.where).name);
        options.buffers.push_back(find_buffer(program, probe.equals, probe.where).name);
    }
    require_room_for(options.buffers, program);
    options.stepping = method.stepping;
    options.check = method.check;
    Result result = simulate(program, binaries, options);
    return Run(std::move(result), std::move(program));
}

std::vector<Reading> read_probes(const std::vector<Expectation>& probes, const Scenario& scenario,
                                 const Run& run, const nlohmann::json& result) {
    std::vector<Reading> readings;
    readings.reserve(probes.size());
    for (const Expectation& probe : probes) {
        readings.push_back(probe.metric.empty()
                               ? compare_buffers(probe, run)
                               : read_metric(probe, scenario, run.result.has_errors(), result));
    }
    return readings;
}

std::vector<Reading> read_probes(const std::vector<Expectation>& probes, const Scenario& scenario,
                                 const GpuRun& run, const nlohmann::json& result) {
    std::vector<Reading> readings;
    readings.reserve(probes.size());
    for (const Expectation& probe : probes)
        readings.push_back(read_metric(probe, scenario, run.has_errors(), result));
    return readings;
}

Outcome run_case(const Case& task, const Method& method) {
    Outcome outcome;
    try {
        const Scenario scenario = load_scenario(task.file, task.settings);
        if (is_gpu_scenario(scenario)) return run_gpu_case(scenario, task.probes);
        Program program = place(scenario);
        const Binaries binaries = compile_frozen(program);
        const Run run = run_program(std::move(program), binaries, task.probes, method);
        const nlohmann::json result = result_json(run);
        outcome.readings = read_probes(task.probes, scenario, run, result);
        outcome.summary = summarise(result);
        if (run.program) outcome.fingerprint = fingerprint(scenario, *run.program, binaries, method);
    } catch (const InputError& error) {
        outcome.failure = error.what();
        outcome.bad_input = true;
    }
    return outcome;
}

std::string fingerprint_of(const Case& task, const Method& method) {
    const Scenario scenario = load_scenario(task.file, task.settings);
    if (is_gpu_scenario(scenario)) return fingerprint(scenario, gpu_chip_of(scenario));
    const Program program = place(scenario);
    return fingerprint(scenario, program, compile_frozen(program), method);
}

}  // namespace stripesim
