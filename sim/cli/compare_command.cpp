#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/ops/op_tables.hpp"
#include "sim/study/sweep/merge.hpp"
#include "sim/study/sweep/run_sweep.hpp"
#include "sim/study/sweep/sweep_file.hpp"
#include "sim/study/sweep/sweep_tables.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

/// Saving a sweep so far may take this share of the time, and no more.
constexpr int work_per_saving = 20;

struct CompareRequest {
    std::vector<std::string> files;
    std::vector<std::string> varied;
    std::string shard = "1/1";
    bool resume = false;
    std::optional<double> fail_over;
    SweepRequest sweep;
    std::string json;
    std::string csv;
    std::string markdown;
    std::string report;

    std::vector<std::string> paths() const { return {json, csv, markdown, report}; }
};

Sweep sweep_to_resume(const CompareRequest& request) {
    if (!request.resume) return {};
    if (!is_file_output(request.json))
        throw InputError("--resume needs --json PATH, the file that holds the results so far");
    if (!std::filesystem::exists(request.json)) return {};
    Sweep earlier = read_sweep(request.json);
    forget_read(request.json);
    return earlier;
}

/// Keeps the JSON file up to date, so that even a power cut leaves something to resume from.
Sweep run_and_save(const SweepRequest& sweep, const CompareRequest& request) {
    using Clock = std::chrono::steady_clock;
    auto next_saving = Clock::now();
    const auto save = [&](const Sweep& so_far) {
        const auto start = Clock::now();
        if (start < next_saving || !so_far.has_results()) return;
        save_so_far({request.json, [&] { return sweep_json(so_far, sweep.rank); }});
        next_saving = Clock::now() + work_per_saving * (Clock::now() - start);
    };
    Sweep done =
        run_sweep(sweep, sweep_to_resume(request), {[&] { require_writable(request.paths()); }, save});
    // That is a mistake in the scenario and not in a case.
    if (done.cases.size() == done.total && done.all_bad_input())
        throw InputError(done.cases.begin()->second.outcome.failure);
    return done;
}

Sweep gather_cases(const CompareRequest& request) {
    SweepRequest sweep = request.sweep;
    sweep.shard = parse_shard(request.shard);
    for (const std::string& text : request.varied) sweep.alternatives.push_back(parse_alternatives(text));
    std::vector<SweepPart> parts;
    for (const std::string& file : request.files) {
        if (holds_results(file)) {
            parts.push_back({std::filesystem::path(file).stem().string(), read_sweep(file)});
        } else {
            sweep.files.push_back(file);
        }
    }
    if (!sweep.files.empty()) {
        parts.push_back({"now", run_and_save(sweep, request)});
    } else if (!sweep.settings.empty() || !sweep.alternatives.empty() || !sweep.metrics.empty() ||
               sweep.shard.count > 1) {
        throw InputError(
            "--set, --vary, --metric and --shard need a scenario: these files are finished results");
    }
    Sweep merged = merge_sweeps(parts);
    drop_other_spreads(merged, sweep.rank);
    return merged;
}

ExitStatus report_problems(const Sweep& sweep) {
    ExitStatus status = ExitStatus::ok;
    std::set<std::string> seen;
    for (const auto& [index, entry] : sweep.cases) {
        const std::string problem = sweep.problem(entry);
        if (problem.empty()) continue;
        if (seen.insert(problem).second)
            print_error(fmt::format("case {}: {}", printable(entry.name), problem));
        status = std::max(status, entry.outcome.bad_input ? ExitStatus::bad_input : ExitStatus::failed);
    }
    return status;
}

/// Results of `exec` are compared op by op, and so are those of `run` if there is a limit.
std::optional<OpComparison> compare_op_by_op(const CompareRequest& request) {
    std::vector<TimedRun> runs;
    std::string unfit;
    for (const std::string& file : request.files) {
        std::optional<TimedRun> run = holds_results(file) ? read_timed_run(file) : std::nullopt;
        if (run) runs.push_back(std::move(*run));
        if (!run) unfit = file;
    }
    const auto programs = std::ranges::count_if(runs, &TimedRun::is_program);
    if (programs == 0 && !request.fail_over) return std::nullopt;
    if (!unfit.empty()) {
        throw InputError({unfit}, std::filesystem::exists(unfit)
                                      ? "this is not a file with a whole result of exec, run or replay"
                                      : "there is no such file");
    }
    if (runs.size() != 2 || programs == 1) {
        throw InputError(
            fmt::format("{} takes two results of one command: the one before a change, and the one after",
                        request.fail_over ? "--fail-over" : "comparing a result of exec"));
    }
    for (const TimedRun& run : runs) {
        if (run.is_steady_rate)
            throw InputError({run.file},
                             "--fail-over compares times, and [measure] has fixed that of this run");
    }
    const SweepRequest& sweep = request.sweep;
    if (!sweep.settings.empty() || !request.varied.empty() || !sweep.metrics.empty() || request.resume ||
        parse_shard(request.shard).count > 1)
        throw InputError(
            "--set, --vary, --metric, --shard and --resume need a scenario: these files are finished "
            "results");
    return OpComparison(std::move(runs[0]), std::move(runs[1]), request.fail_over);
}

ExitStatus report_op_by_op(const OpComparison& comparison, const CompareRequest& request) {
    write_outputs({{request.json, [&] { return comparison_json(comparison); }},
                   {request.csv, [&] { return comparison_csv(comparison); }},
                   {request.report, [&] { return comparison_page(comparison); }},
                   {request.markdown, [&] { return comparison_markdown(comparison); }}},
                  [&] { return comparison_text(comparison); });
    return comparison.failures().empty() ? ExitStatus::ok : ExitStatus::failed;
}

ExitStatus execute_compare(const CompareRequest& request) {
    require_writable(request.paths(), request.files);
    if (const auto comparison = compare_op_by_op(request)) return report_op_by_op(*comparison, request);
    const Sweep sweep = gather_cases(request);
    const RankBy by = request.sweep.rank;
    std::vector<Output> outputs{{request.json, [&] { return sweep_json(sweep, by); }},
                                {request.csv, [&] { return sweep_csv(sweep, by); }},
                                {request.report, [&] { return sweep_page(sweep, by); }},
                                {request.markdown, [&] { return sweep_markdown(sweep, by); }}};
    // A shard may rightly have no case, or only failed ones, and its file is needed for the merge.
    const bool is_new_shard = parse_shard(request.shard).count > 1 && !std::filesystem::exists(request.json);
    if (!sweep.has_results() && (interrupted() || !is_new_shard)) spare_files(outputs);
    write_outputs(outputs, [&] { return sweep_text(sweep, by); });
    const ExitStatus status = report_problems(sweep);
    if (!interrupted()) return status;
    print_note(is_file_output(request.json)
                   ? "Interrupted. The same command with --resume runs the remaining cases."
                   : "Interrupted. A sweep with --json PATH can be resumed.");
    return ExitStatus::interrupted;
}

}  // namespace

Action define_compare(CLI::App& command) {
    const auto request = std::make_shared<CompareRequest>();
    command.add_option("FILE", request->files, "Scenarios, or the .json results of earlier commands")
        ->required()
        ->option_text("...");
    add_repeatable(command, "--vary", "KEY=A,B,C", request->varied,
                   "Try each value of a param or dotted key (repeatable)");
    add_settings(command, request->sweep.settings);
    add_repeatable(command, "--metric", "EXPRESSION", request->sweep.metrics,
                   "Add a column: a result field, or an expression over the result (repeatable)");
    add_rank(command, request->sweep.rank, "What the best case has: most GB/s (the default) or least time");
    command.add_option("--shard", request->shard, "Run only every Nth case, from the Kth; K counts from 1")
        ->option_text("K/N");
    command.add_flag("--resume", request->resume,
                     "Keep the cases in the --json file whose inputs have not changed");
    command.add_flag_callback(
        "--spread", [request] { request->sweep.spread = SpreadChoice::all; },
        "Give every case a range, from reruns with other start times, and not only the leaders");
    command.add_flag_callback(
        "--no-spread", [request] { request->sweep.spread = SpreadChoice::none; }, "Rerun no case");
    command
        .add_option_function<std::string>(
            "--fail-over",
            [request](const std::string& text) { request->fail_over = parse_growth_limit(text); },
            "Of two results, exit with 1 if the second's total or any of its ops is this much slower")
        ->option_text("N%");
    add_jobs(command, request->sweep.pool);
    add_method(command, request->sweep.method);
    add_output(command, "--json", request->json, "Every case as JSON, saved as the sweep goes");
    add_output(command, "--csv", request->csv, "A row for each case");
    add_output(command, "--markdown", request->markdown, "The ranking as Markdown");
    add_output(command, "--report", request->report, "An HTML page with the cases side by side, and charts");
    add_examples(command, {"compare readers.toml --vary policy=tt-metal,greedy,nearest --vary readers=8,16",
                           "compare readers.toml --vary readers=8,16,24,96 --shard 1/2 --json part1.json",
                           "compare part1.json part2.json --csv sweep.csv",
                           "compare before.json after.json --fail-over 5%"});
    return [request] { return execute_compare(*request); };
}

}  // namespace stripesim
