#include <nlohmann/json.hpp>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/replay_tables.hpp"
#include "sim/cli/run_outputs.hpp"
#include "sim/presets/presets.hpp"
#include "sim/replay/other_chip.hpp"
#include "sim/replay/replay.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/json/result_json.hpp"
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
