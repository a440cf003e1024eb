#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/run_outputs.hpp"
#include "sim/scenario/compile/compile.hpp"
#include "sim/scenario/place/npy.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/check_tables.hpp"
#include "sim/study/explain/explain.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/run_case.hpp"
#include "sim/study/spread.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

struct RunRequest {
    std::string file;
    Settings settings;
    std::vector<std::string> dumps;
    Method method;
    bool spread = false;
    bool explain = false;
    RunOutputs outputs;
};

struct Dump {
    std::string buffer;
    std::string path;
};

Dump parse_dump(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
        throw InputError(
            fmt::format("--dump is '{}': it takes BUFFER=PATH, such as output=output.bin", text));
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

std::string dumped(const Dump& dump, const Program* program, const Launch& launch) {
    const auto& bytes = launch.buffers.at(dump.buffer);
    if (has_extension(dump.path, ".npy")) return npy_file(find_buffer(*program, dump.buffer), bytes);
    return {bytes.begin(), bytes.end()};
}

RunReport run_with_progress(const PreparedRun& prepared, bool timelines) {
    WatchOptions options;
    options.timelines = timelines;
    ProgressLine line;
    options.progress = [&line](const Progress& progress) {
        if (!line.due()) return;
        const std::string done =
            fmt::format(", {} of {} done", progress.riscs_returned, counted(progress.riscs, "RISC"));
        line.show("Simulating: cycle " + with_commas(progress.cycle) + (progress.riscs > 0 ? done : ""));
    };
    return prepared.run(options);
}

std::string expectations_text(const std::vector<Verdict>& verdicts, std::size_t in_file) {
    std::string text = verdicts.empty() ? "" : '\n' + table_text(verdict_table(verdicts));
    if (in_file > verdicts.size()) {
        text += fmt::format("\n'stripesim check' runs the {} that this run's settings do not settle.\n",
                            counted(static_cast<long long>(in_file - verdicts.size()), "expectation"));
    }
    return text;
}

std::optional<Spread> spread_of(const RunRequest& request, const nlohmann::json& fields) {
    const Summary summary = summarise(fields);
    if (!summary.first_error().empty()) return std::nullopt;
    return measure_spreads({{{request.file, request.settings}, &summary}}, request.method, {}).front();
}

std::string spread_text(const std::optional<Spread>& spread) {
    if (!spread) return "";
    return fmt::format("\nOver {} runs with other start times and refresh: {}, {}.\n", spread->runs,
                       range_text(*spread, RankBy::time), range_text(*spread, RankBy::gbps));
}

void refuse_tensix_outputs(const RunRequest& request) {
    if (request.spread) throw InputError("--spread needs kernels, and a GPU scenario has none");
    if (request.explain) throw InputError("--explain needs kernels, and a GPU scenario has none");
    if (request.outputs.has_traces()) {
        throw InputError("--trace, --noc-trace and --npe need kernels, and a GPU scenario has none");
    }
    if (!request.dumps.empty()) throw InputError("--dump needs buffers, and a GPU scenario has none");
}

ExitStatus execute_run(const RunRequest& request) {
    std::vector<std::string> kept;
    std::vector<Dump> dumps;
    std::vector<std::string> paths = request.outputs.paths();
    for (const std::string& text : request.dumps) {
        const Dump& dump = dumps.emplace_back(parse_dump(text));
        kept.push_back(dump.buffer);
        paths.push_back(dump.path);
    }
    require_writable(paths, {request.file});

    const Scenario scenario = load_scenario(request.file, request.settings);
    const auto expectations = own_expectations(scenario);
    const PreparedRun prepared(scenario, request.method, expectations, kept);
    const Program* program = prepared.program();
    if (!prepared.has_kernels()) {
        refuse_tensix_outputs(request);
    } else if (program == nullptr) {
        if (std::ranges::any_of(dumps, [](const Dump& dump) { return has_extension(dump.path, ".npy"); }))
            throw InputError(
                "a capture does not know its tensors' types, so --dump writes raw bytes, and no .npy");
        require_writable(paths);
    } else if (std::ranges::any_of(paths,
                                   [](const std::string& path) { return std::filesystem::exists(path); })) {
        for (const auto& file : kernel_inputs(*program)) note_read(file);
        require_writable(paths);
    }

    const RunReport report = run_with_progress(prepared, request.outputs.need_timelines());
    nlohmann::json fields = report.fields();
    const auto readings = prepared.read(report, fields);
    std::vector<Verdict> verdicts;
    for (std::size_t i = 0; i < expectations.size(); ++i)
        verdicts.push_back(judge(expectations[i], readings[i], ""));
    fields["expectations"] = verdicts;
    const std::optional<Spread> spread = request.spread ? spread_of(request, fields) : std::nullopt;
    if (spread) fields["spread"] = *spread;
    std::string explained;
    if (request.explain) {
        const ReliefRanking explanation =
            explain({request.file, request.settings}, fields, request.method, {});
        add_explanation(fields, explanation);
        explained = '\n' + explanation_text(explanation);
    }

    std::vector<Output> buffers;
    buffers.reserve(dumps.size());
    for (const Dump& dump : dumps)
        buffers.push_back({dump.path, [&] { return dumped(dump, program, *report.launch); }});
    const ExitStatus status = report_run(
        report, fields, request.outputs,
        explained + spread_text(spread) + expectations_text(verdicts, list_expectations(scenario).size()),
        buffers);
    for (const std::string& note : verdict_notes(verdicts)) print_error(printable(note));
    const bool rerun_failed = spread && !spread->problem.empty();
    if (rerun_failed) print_error(printable(spread->problem));
    if (interrupted()) return ExitStatus::interrupted;
    return count_failed(verdicts) > 0 || rerun_failed ? ExitStatus::failed : status;
}

}  // namespace

Action define_run(CLI::App& command) {
    const auto request = std::make_shared<RunRequest>();
    command.add_option("FILE", request->file, "The scenario")->required()->option_text(" ");
    add_settings(command, request->settings);
    add_method(command, request->method);
    command.add_flag("--spread", request->spread,
                     "Rerun with small changes to start times and refresh, and give the range");
    command.add_flag("--explain", request->explain,
                     "Rerun with one resource relieved at a time, and rank them by the time saved");
    request->outputs.add_options(command);
    add_repeatable(command, "--dump", "BUFFER=PATH", request->dumps,
                   "A buffer's final bytes, in page order: raw, or an array for a .npy path (repeatable)")
        ->group(command.get_option("--json")->get_group());
    add_examples(command,
                 {"run copy.toml --set chip.preset=n150", "run copy.toml --json - --dump output=output.bin"});
    return [request] { return execute_run(*request); };
}

}  // namespace stripesim
