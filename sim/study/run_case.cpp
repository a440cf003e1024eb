#include "sim/study/run_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/device/capture/capture.hpp"
#include "sim/gpu/gpu.hpp"
#include "sim/machine/chip_json.hpp"
#include "sim/observe/json_lists.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/scenario/disturb.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/frozen_inputs.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/digest.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/version.hpp"

namespace stripesim {
namespace {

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

}  // namespace

PreparedRun::PreparedRun(Scenario scenario, const Method& method, std::vector<Expectation> probes,
                         std::vector<std::string> buffers)
    : scenario_(std::move(scenario)),
      method_(method),
      probes_(std::move(probes)),
      buffers_(std::move(buffers)) {
    if (is_capture(scenario_)) capture_ = std::make_shared<Capture>(load_capture(scenario_));
    if (capture_ || is_gpu_scenario(scenario_)) return;
    program_ = place(scenario_);
    for (const Expectation& probe : probes_) {
        if (!probe.metric.empty()) continue;
        buffers_.push_back(find_buffer(*program_, probe.buffer, probe.where).name);
        buffers_.push_back(find_buffer(*program_, probe.equals, probe.where).name);
    }
    require_room_for(buffers_, *program_);
    binaries_ = compile_frozen(*program_);
}

void PreparedRun::disturb(unsigned seed) {
    if (program_) stripesim::disturb(*program_, seed);
    if (!capture_) return;
    capture_->chip.dram.refresh_phase = drawn_refresh_phase(seed);
    // The cores start together as before, but elsewhere in the NoC's turn.
    capture_->start_cycle += seed;
}

void PreparedRun::relieve(ReliefKind kind) {
    if (program_) stripesim::relieve(*program_, kind);
    if (capture_) stripesim::relieve(*capture_, kind);
}

std::string PreparedRun::fingerprint() const {
    const std::string text = scenario_text(scenario_, scenario_.file.parent_path());
    if (capture_) {
        return digest(fmt::format("{} {} {} {} {}", version(), method_.check,
                                  json_line(chip_json(capture_->chip)), text, capture_->digest));
    }
    if (!program_) return digest(fmt::format("{} {} {}", version(), gpu_constants(scenario_), text));
    std::string inputs =
        fmt::format("{} {} {} {}", version(), method_.check, json_line(chip_json(program_->chip)), text);
    for (const Buffer& buffer : program_->buffers) {
        if (buffer.fill.bytes) inputs += digest_of(*buffer.fill.bytes);
    }
    if (program_->launch_fault) return digest(inputs);
    for (const auto& binary : binaries_)
        inputs += digest_of(binary->code().bytes) + digest_of(binary->data().bytes);
    return digest(inputs);
}

RunReport PreparedRun::run(const WatchOptions& watch) const {
    if (!has_kernels()) return run_gpu(scenario_);
    SimulateOptions options{watch, method_.stepping, buffers_};
    options.check = method_.check;
    if (capture_) return report_of(run_capture(*capture_, options, method_.stepping, buffers_));
    return report_of(simulate(*program_, binaries_, options));
}

Reading PreparedRun::compare_buffers(const Expectation& probe, const RunReport& report) const {
    if (!report.launch)
        throw InputError(probe.where, "this chip has no buffers to compare; expected a metric");
    const auto& found = report.launch->buffers;
    const auto& ours = found.at(probe.buffer);
    const auto& theirs = found.at(probe.equals);
    if (ours.size() != theirs.size()) {
        return {0, fmt::format("{} has {} and {} has {}", probe.buffer, counted(std::ssize(ours), "byte"),
                               probe.equals, with_commas(std::ssize(theirs)))};
    }
    const auto [our_byte, their_byte] = std::ranges::mismatch(ours, theirs);
    if (our_byte == ours.end()) return {1, ""};
    const auto offset = our_byte - ours.begin();
    const auto page = offset / find_buffer(program_.value(), probe.buffer).page_size;
    return {0, fmt::format("byte {} of {}, in page {}, is 0x{:02x} where {} has 0x{:02x}",
                           with_commas(offset), probe.buffer, page, *our_byte, probe.equals, *their_byte)};
}

Reading PreparedRun::read_metric(const Expectation& probe, const RunReport& report,
                                 const nlohmann::json& fields) const try {
    std::optional<nlohmann::json> with_prints;
    if (report.launch && probe.metric.find("prints") != std::string::npos) {
        with_prints.emplace(fields)["prints"] = json_list(report.launch->prints, print_json);
    }
    const double value = evaluate_metric(probe, scenario_, with_prints ? *with_prints : fields, program());
    if (std::isfinite(value)) return {value, ""};
    return {std::nullopt, fmt::format("the metric is {}", value)};
} catch (const InputError& error) {
    // A kernel that went wrong may never have reached what the metric names.
    if (std::ranges::count(report.findings, Severity::error, &Finding::severity) == 0) throw;
    return {std::nullopt, error.what()};
}

std::vector<Reading> PreparedRun::read(const RunReport& report, const nlohmann::json& fields) const {
    std::vector<Reading> readings;
    readings.reserve(probes_.size());
    for (const Expectation& probe : probes_)
        readings.push_back(probe.metric.empty() ? compare_buffers(probe, report)
                                                : read_metric(probe, report, fields));
    return readings;
}

Outcome run_case(const Case& task, const Method& method) {
    Outcome outcome;
    try {
        PreparedRun prepared(load_scenario(task.file, task.settings), method, task.probes);
        if (task.seed != 0) prepared.disturb(task.seed);
        prepared.relieve(task.relief);
        const RunReport report = prepared.run();
        const nlohmann::json fields = report.fields();
        outcome.readings = prepared.read(report, fields);
        outcome.summary = summarise(fields);
        keep_gpu_counts(outcome.summary, fields);
        outcome.fingerprint = prepared.fingerprint();
    } catch (const InputError& error) {
        outcome.failure = error.what();
        outcome.bad_input = true;
    }
    return outcome;
}

}  // namespace stripesim
