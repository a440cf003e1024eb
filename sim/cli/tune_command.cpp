#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/gpu/gpu.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/study/frozen_inputs.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/tune/tune_report.hpp"

namespace stripesim {
namespace {

struct TuneOptions {
    TuneRequest request;
    std::vector<std::string> varied;
    std::string budget;
    std::string out;
    std::string json;
    bool names_tensix_choices = false;
};

/// Keeps the file up to date, so that even a kill leaves the best so far.
void keep_best(const Tuning& tuning, const std::string& out) {
    print_note(tuning_progress(tuning));
    save_so_far({out, [&] { return tuned_scenario(tuning); }});
}

/// The scenario as given, and with each value of each `--vary`.
std::vector<Case> cases_with_every_input(const TuneRequest& request) {
    std::vector<Case> cases{{request.file, request.settings}};
    for (const Settings& values : request.alternatives) {
        for (const Setting& value : values) {
            cases.push_back(cases.front());
            cases.back().settings.push_back(value);
        }
    }
    return cases;
}

std::optional<Tuning> tune_frozen(const TuneOptions& options) {
    const FrozenInputs frozen;
    freeze_inputs_of(cases_with_every_input(options.request), options.request.pool);
    require_writable({options.out, options.json});
    return tune(options.request, [&](const Tuning& so_far) { keep_best(so_far, options.out); });
}

ExitStatus execute_gpu_tune(const Scenario& scenario, const TuneOptions& options) {
    if (options.names_tensix_choices || !options.varied.empty()) {
        throw InputError(
            "on a GPU, tune searches for padding and swizzles, and takes no --cores, --noc, --knobs, --ports "
            "or --vary. "
            "'stripesim compare' takes --vary");
    }
    const GpuAdvice advice = advise_gpu(scenario);
    write_outputs({{options.out, [&] { return portable_scenario_text(advice.scenario); }},
                   {options.json, [&] { return advice.json; }}},
                  [&] { return advice.text; });
    return ExitStatus::ok;
}

ExitStatus execute_tune(TuneOptions options) {
    TuneRequest& request = options.request;
    require_writable({options.out, options.json}, {request.file});
    for (const std::string& text : options.varied) request.alternatives.push_back(parse_alternatives(text));
    if (!options.budget.empty()) request.budget = parse_budget(options.budget);
    try {
        const Scenario scenario = load_scenario(request.file, request.settings);
        if (is_gpu_scenario(scenario)) return execute_gpu_tune(scenario, options);
        const auto tuning = tune_frozen(options);
        if (!tuning) return ExitStatus::interrupted;
        write_outputs({{options.out, [&] { return tuned_scenario(*tuning); }},
                       {options.json, [&] { return tuning_json(*tuning); }}},
                      [&] { return tuning_text(*tuning); });
    } catch (const UntunableScenario& error) {
        print_error(std::string(error.what()) +
                    "\nOnly a scenario that runs cleanly can be tuned; 'stripesim run' tells more.");
        return ExitStatus::failed;
    }
    if (!interrupted()) return ExitStatus::ok;
    print_note("Interrupted. This is the best placement found so far.");
    return ExitStatus::interrupted;
}

}  // namespace

Action define_tune(CLI::App& command) {
    const auto options = std::make_shared<TuneOptions>();
    TuneRequest& request = options->request;
    command.add_option("FILE", request.file, "The scenario")->required()->option_text(" ");
    add_settings(command, request.settings);
    command.add_flag("--cores,!--no-cores", request.cores, "Search for the cores to run on (the default)");
    command.add_flag("--noc,!--no-noc", request.nocs, "Search for each core's NoC (the default)");
    command.add_flag("--knobs,!--no-knobs", request.knobs,
                     "Search page size, CB depth, transfers in flight, bank order and stagger (the default)");
    command.add_flag("--ports", request.ports,
                     "Let the best have a table of DRAM ports, which tt-metal's API does not take");
    add_repeatable(command, "--vary", "KEY=A,B,C", options->varied,
                   "Also choose among these values of a param or dotted key (repeatable)");
    command
        .add_option("--budget", options->budget,
                    "Simulations to run, or a time such as 90s or 5m (default: by the scenario's size)")
        ->option_text("N");
    command
        .add_option("--seed", request.seed,
                    "The same seed and number of simulations give the same result (default: 1)")
        ->option_text("N");
    add_rank(command, request.rank, "What the best has: most GB/s (the default) or least time");
    command.add_flag("--spread,!--no-spread", request.spread,
                     "Rerun the leaders with other start times, to tell a gain from a tie (the default)");
    add_jobs(command, request.pool);
    add_method(command, request.method);
    add_output(command, "--out", options->out, "The best placement as a scenario, saved as the search goes");
    add_output(command, "--json", options->json, "The figures and the table as JSON");
    add_examples(command, {"tune readers.toml --out best.toml",
                           "tune readers.toml --ports --vary batch=8,16,32 --budget 5m --out best.toml"});
    return [options, &command] {
        for (const char* flag : {"--cores", "--noc", "--knobs", "--ports"})
            options->names_tensix_choices |= command.count(flag) > 0;
        return execute_tune(*options);
    };
}

}  // namespace stripesim
