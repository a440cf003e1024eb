#include <fmt/format.h>

#include <cstdlib>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/exec_captures.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/device/adapter/names.hpp"
#include "sim/device/compile_step.hpp"
#include "sim/device/exec.hpp"
#include "sim/presets/presets.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

constexpr int signalled_status = 128;

struct ExecRequest {
    std::string chip = "p150";
    Settings settings;
    ExecOptions options;
    std::string json;
    std::string report;
    std::string trace;
    std::string sarif;
    std::string ops_csv;
    std::string npe;
    std::optional<std::string> capture;
    bool explain = false;
    bool untimed = false;
};

ExitStatus execute_exec(const ExecRequest& request) {
    const ChipSpec chip = load_chip(request.chip, request.settings);
    require_writable(
        {request.json, request.report, request.trace, request.sarif, request.ops_csv, request.npe});
    ExecReport report(chip, fmt::format("{}", fmt::join(request.options.command, " ")),
                      {.json = !request.json.empty(),
                       .page = !request.report.empty(),
                       .trace = !request.trace.empty(),
                       .npe = !request.npe.empty(),
                       .trace_format = trace_format_of(request.trace),
                       .times = !request.untimed});
    ExecCaptures captures(chip, request.capture, request.explain);
    ExecOptions options = request.options;
    options.captured = captures.listener();
    // These need each launch's own timeline.
    if (request.untimed || options.captured || !request.trace.empty() || !request.npe.empty())
        options.reuse = false;
    const ExecOutcome outcome = exec_on_card(chip, options, report);

    print_note(outcome.opened_device ? report.summary() : "stripesim: the program did not open the device");
    for (const std::string& warning : report.warnings()) print_note(warning);
    // Whoever has signalled the program does not want to wait for reruns.
    if (outcome.status.value_or(0) <= signalled_status) captures.explain_launches(report);
    write_outputs({{request.json, [&] { return report.json(); }},
                   {request.report, [&] { return report.page(); }},
                   {request.trace, [&] { return report.trace(); }},
                   {request.ops_csv, [&] { return report.ops_table(); }},
                   {request.npe, [&] { return report.npe(); }},
                   {request.sarif, [&] { return report.sarif(); }}},
                  [] { return std::string(); });
    captures.finish();
    if (outcome.status.value_or(0) != 0) return static_cast<ExitStatus>(*outcome.status);
    if (interrupted()) return ExitStatus::interrupted;
    return report.has_errors() ? ExitStatus::failed : ExitStatus::ok;
}

class ForeignCommandUsage final : public CLI::Formatter {
    std::string make_option_usage(const CLI::Option* /*option*/) const override {
        return "-- COMMAND [ARG...]";
    }
};

/// The words must stay as they were given. An option that takes any number of values splits "[a,b]" into a
/// list, so this one asks for more than a command line can hold, and takes what comes.
void add_foreign_command(CLI::App& command, std::vector<std::string>& words) {
    command.positionals_at_end()->formatter(std::make_shared<ForeignCommandUsage>());
    command.add_option("COMMAND", words, "The program and its arguments, after --")
        ->required()
        ->expected(1 << 24)
        ->allow_extra_args(false)
        ->take_all()
        ->option_text("...");
}

void add_protocol(CLI::App& command, ProtocolChoice& protocol) {
    const auto read = [&protocol](const std::string& name) {
        protocol = name == "nng" ? ProtocolChoice::nng : ProtocolChoice::pcie;
    };
    command
        .add_option_function<std::string>(
            "--protocol", read,
            "Offer only this protocol (default: the one that the program's tt-metal speaks)")
        ->transform(CLI::IsMember({"nng", "pcie"}, CLI::ignore_case))
        ->option_text("nng|pcie");
}

}  // namespace

Action define_exec(CLI::App& command) {
    const auto request = std::make_shared<ExecRequest>();
    request->options.print = [](const std::string& line) { print_note(line); };
    add_foreign_command(command, request->options.command);
    command.add_option("--chip", request->chip, "A preset or a chip file (default: p150)")
        ->option_text("PRESET");
    add_settings(command, request->settings);
    command.add_flag_callback(
        "--no-check", [request] { request->options.check = false; },
        "Turn the kernel checker off; faults and hangs are still reported");
    add_repeatable(command, "--allow", "CODE", request->options.allowed,
                   "Accept findings with this code (repeatable)");
    command.add_flag("--strict", request->options.strict,
                     "Mistakes in the kernels that came with ttnn are errors too");
    command.add_flag("--untimed", request->untimed, "Only values and findings, which is faster");
    command.add_flag_callback(
        "--no-reuse", [request] { request->options.reuse = false; },
        "Time and check every launch, even one that repeats an earlier one");
    command.add_flag(
        "--explain", request->explain,
        "Then rerun each launch with one resource relieved at a time, and rank them by the time saved");
    add_protocol(command, request->options.protocol);
    add_output(command, "--json", request->json, "Each launch's result as JSON");
    add_output(command, "--report", request->report,
               "An HTML page: the ops by time, each with its verdict, NoC map and timeline");
    add_output(command, "--trace", request->trace,
               "Zones, waits and transfers, for Perfetto: JSON, or protobuf in a .pftrace");
    add_output(command, "--ops-csv", request->ops_csv,
               "tt-metal's ops_perf_results table, for tt-perf-report");
    add_output(command, "--npe", request->npe, "tt-npe's timeline, for ttnn-visualizer");
    add_output(command, "--sarif", request->sarif, "The findings as SARIF, for code scanning in CI");
    command
        .add_option_function<std::string>(
            "--capture", [request](const std::string& folder) { request->capture = folder; },
            "Each launch as a scenario that runs alone, DIR/0001-NAME.toml")
        ->option_text("DIR")
        ->group(command.get_option("--json")->get_group());
    for (const char* needs_times : {"--explain", "--report", "--trace", "--ops-csv", "--npe", "--capture"})
        command.get_option("--untimed")->excludes(needs_times);
    add_examples(command,
                 {"exec -- python model.py", "exec --chip n150 --json out.json -- pytest test_ops.py"});
    return [request] { return execute_exec(*request); };
}

Action define_compile_step(CLI::App& command) {
    const auto words = std::make_shared<std::vector<std::string>>();
    add_foreign_command(command, *words);
    command.footer("Runs one of tt-metal's compiler commands through the cache. exec starts it itself.");
    return [words] {
        const char* kernels = std::getenv(exec_names::nng_cache_variable);
        if (kernels == nullptr) throw InputError("this command works only under 'stripesim exec'");
        const ProcessResult result = compile_step(*words, kernels);
        if (!(result.out + result.err).empty()) print_note(result.out + result.err);
        return static_cast<ExitStatus>(result.status);
    };
}

}  // namespace stripesim
