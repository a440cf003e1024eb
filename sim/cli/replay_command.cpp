#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/run_outputs.hpp"
#include "sim/observe/launch.hpp"
#include "sim/presets/presets.hpp"
#include "sim/replay/other_chip.hpp"
#include "sim/replay/replay.hpp"
#include "sim/replay/trace.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/table.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

struct ReplayRequest {
    std::string path;
    std::string chip;
    Settings settings;
    ReplayOptions options;
    RunOutputs outputs;

    bool is_what_if() const { return !settings.empty() || !options.port.empty(); }
};

/// A prediction beside what the card recorded.
struct ReplayedTrace {
    ReplayedTrace(const Trace& trace, const Launch& launch)
        : file(trace.file),
          recorded(trace.cycles),
          predicted(launch.cycles()),
          bottleneck(fmt::format("{}: {}", name_of(launch.bottleneck.kind), launch.bottleneck.where)) {}

    double error() const {
        return recorded > 0 ? static_cast<double>(predicted) / static_cast<double>(recorded) - 1 : 0;
    }

    std::string file;
    Cycle recorded;
    Cycle predicted;
    std::string bottleneck;
};

/// In a what-if, the difference is the answer and not an error.
std::string replay_text(const ReplayedTrace& replayed, bool what_if) {
    // Several times the worst error on the public traces.
    constexpr double suspicious = 0.2;
    std::string text = fmt::format("\nPredicted {} cycles{}, recorded {}: {:+.1f}%\n",
                                   with_commas(replayed.predicted), what_if ? " with these changes" : "",
                                   with_commas(replayed.recorded), 100 * replayed.error());
    if (!what_if && std::abs(replayed.error()) > suspicious) {
        text +=
            "That is far off. Check that --chip names the chip that recorded the trace, and its firmware.\n";
    }
    return text;
}

std::string replays_text(const std::vector<ReplayedTrace>& replayed, const std::filesystem::path& folder) {
    if (replayed.empty()) return "";
    Table table{{{"trace"}, {"recorded", true}, {"predicted", true}, {"error", true}, {"bottleneck"}}};
    double sum = 0;
    double worst = 0;
    for (const ReplayedTrace& trace : replayed) {
        table.rows.push_back({std::filesystem::path(trace.file).lexically_relative(folder).string(),
                              with_commas(trace.recorded), with_commas(trace.predicted),
                              fmt::format("{:+.1f}%", 100 * trace.error()), trace.bottleneck});
        sum += std::abs(trace.error());
        worst = std::max(worst, std::abs(trace.error()));
    }
    return table_text(table) + fmt::format("\n{}: mean error {}, worst {}\n",
                                           counted(static_cast<long long>(replayed.size()), "trace"),
                                           percent(sum / static_cast<double>(replayed.size()), 1),
                                           percent(worst, 1));
}

Launch replay_as_asked(const Trace& trace, const ChipSpec& chip, const ReplayRequest& request) {
    Launch launch = replay(trace, chip, request.options);
    if (const auto doubt = request.is_what_if()
                               ? std::nullopt
                               : suspect_other_chip(trace, launch, request.options.large_bytes))
        launch.findings.push_back(*doubt);
    return launch;
}

nlohmann::json replay_json(const Launch& launch, const ReplayedTrace& replayed) {
    nlohmann::json fields = result_json(launch);
    fields["trace"] = replayed.file;
    fields["recorded_cycles"] = replayed.recorded;
    fields["error"] = replayed.error();
    return fields;
}

ExitStatus replay_file(const ReplayRequest& request, const ChipSpec& chip) {
    const Trace trace = read_trace(request.path);
    const RunReport report = report_of(replay_as_asked(trace, chip, request));
    const ReplayedTrace replayed(trace, *report.launch);
    const auto fields =
        request.outputs.json.empty() ? nlohmann::json() : replay_json(*report.launch, replayed);
    return report_run(report, fields, request.outputs, replay_text(replayed, request.is_what_if()));
}

/// A trace that cannot be replayed does not stop the rest.
ExitStatus replay_folder(const ReplayRequest& request, const ChipSpec& chip) {
    if (std::ranges::any_of(request.outputs.paths(), [&](const auto& path) {
            return !path.empty() && path != request.outputs.json;
        })) {
        throw InputError({request.path},
                         "for a folder, only --json is written. Name one trace for the other outputs");
    }
    const auto files = files_under(request.path, ".json");
    if (files.empty()) throw InputError({request.path}, "this folder has no trace (.json)");
    require_writable({request.outputs.json}, {files.begin(), files.end()});

    std::vector<ReplayedTrace> replayed;
    auto results = nlohmann::json::array();
    for (const auto& file : files) {
        try {
            const Trace trace = read_trace(file);
            const Launch launch = replay_as_asked(trace, chip, request);
            replayed.emplace_back(trace, launch);
            for (const Finding& finding : launch.findings) print_note(finding_text(finding, Colour::yellow));
            if (!request.outputs.json.empty()) results.push_back(replay_json(launch, replayed.back()));
        } catch (const InputError& error) {
            print_error(error.what());
        }
    }
    const auto json = [&] { return json_text({{"format", json_format}, {"traces", results}}); };
    std::vector<Output> outputs{{request.outputs.json, json}};
    if (replayed.empty()) spare_files(outputs);
    write_outputs(outputs, [&] { return replays_text(replayed, request.path); });
    return replayed.size() == files.size() ? ExitStatus::ok : ExitStatus::bad_input;
}

ExitStatus execute_replay(ReplayRequest request) {
    request.options.timelines = request.outputs.need_timelines();
    std::erase_if(request.settings, [&](const Setting& setting) {
        if (setting.key == "port") request.options.port = setting.value;
        return setting.key == "port";
    });
    const ChipSpec chip = load_chip(request.chip, request.settings);
    require_writable(request.outputs.paths(), {request.path});
    return std::filesystem::is_directory(request.path) ? replay_folder(request, chip)
                                                       : replay_file(request, chip);
}

}  // namespace

Action define_replay(CLI::App& command) {
    const auto request = std::make_shared<ReplayRequest>();
    command.add_option("TRACE", request->path, "A NoC trace from tt-metal's profiler, or a folder of them")
        ->required()
        ->option_text(" ");
    command.add_option("--chip", request->chip, "The preset or chip file of the card that recorded it")
        ->required()
        ->option_text("PRESET");
    command
        .add_option("--port", request->options.port,
                    "What if DRAM were reached through this port, or by this policy")
        ->option_text("POLICY");
    add_repeatable(command, "--large-bytes", "[WHO=]BYTES", request->options.large_bytes,
                   "The size of the transfers that the profiler recorded as 8160 bytes, or of those of one "
                   "RISC or type (repeatable)");
    add_settings(command, request->settings);
    add_stepping(command, request->options.stepping);
    request->outputs.add_options(command);
    add_examples(command, {"replay noc_trace_dev0_ID1.json --chip n150",
                           "replay traces --chip p150 --port greedy --set chip.clock_mhz=800"});
    return [request] { return execute_replay(*request); };
}

}  // namespace stripesim
