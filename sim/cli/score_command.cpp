#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/score/predict.hpp"
#include "sim/study/score/predict_ops.hpp"
#include "sim/study/score/score_report.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

struct ScoreRequest {
    std::string folder;
    std::vector<std::string> only;
    double most_mib = 64;
    unsigned sample = 1;
    bool fitted_only = false;
    Settings settings;
    PoolOptions pool;
    std::string python;
    std::string json;
    std::string plot;
};

void select_measurements(const ScoreRequest& request, std::vector<Measurement>& measurements) {
    std::minstd_rand draw;
    std::minstd_rand draw_op;
    std::erase_if(measurements, [&](const Measurement& measurement) {
        const bool is_trace = measurement.total_bytes == 0 && !measurement.op;
        const bool drawn = (measurement.op ? draw_op : draw)() % request.sample == 0 || is_trace;
        const auto names_it = [&](const std::string& part) {
            return (measurement.chip + ": " + measurement.family).find(part) != std::string::npos;
        };
        return !drawn || !std::ranges::all_of(request.only, names_it) ||
               (request.fitted_only && !measurement.fitted);
    });
}

/// `./quickstart ttnn` leaves one beside the program.
std::filesystem::path python_for_ops(const ScoreRequest& request, std::vector<Measurement>& measurements) {
    if (!request.python.empty()) return request.python;
    auto python = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "ttnn/bin/python";
    if (!std::filesystem::exists(python) &&
        std::erase_if(measurements, [](const Measurement& row) { return row.op.has_value(); }) > 0)
        print_note("The ops are left out. They need ttnn: run ./quickstart ttnn, or give --python.");
    return python;
}

ExitStatus execute_score(const ScoreRequest& request) {
    SiliconData data = find_silicon_data(request.folder);
    require_writable({request.json, request.plot});
    select_measurements(request, data.measurements);
    const std::filesystem::path python = python_for_ops(request, data.measurements);
    if (data.measurements.empty()) throw InputError({request.folder}, "these options leave no row to score");
    predict_all(data.measurements, request.settings, request.most_mib * (1 << 20), request.pool);
    predict_ops(data.measurements, python, request.settings, request.pool);
    std::vector<Output> outputs{{request.json, [&] { return json_text(score_json(data)); }},
                                {request.plot, [&] { return score_plot(data.measurements); }}};
    const auto is_predicted = [](const Measurement& row) { return row.predicted_cycles.has_value(); };
    if (std::ranges::none_of(data.measurements, is_predicted)) spare_files(outputs);
    write_outputs(outputs, [&] { return score_text(data); });
    return interrupted() ? ExitStatus::interrupted : ExitStatus::ok;
}

}  // namespace

Action define_score(CLI::App& command) {
    const auto request = std::make_shared<ScoreRequest>();
    command
        .add_option("FOLDER", request->folder,
                    "Holds the tables and traces, in folders named blackhole, wormhole and ops")
        ->required()
        ->option_text(" ");
    add_repeatable(command, "--only", "TEXT", request->only,
                   "Only the families whose name has this in it (repeatable)");
    command.add_flag("--fitted", request->fitted_only, "Only the rows that constants are fitted to");
    command.add_option("--sample", request->sample, "About one table row in N, the same ones each time")
        ->check(CLI::PositiveNumber)
        ->option_text("N");
    command
        .add_option("--most-mib", request->most_mib,
                    "Scale rows that move more than this from a shorter run; 64 by default")
        ->check(CLI::PositiveNumber)
        ->option_text("MIB");
    command
        .add_option("--python", request->python,
                    "A Python with ttnn, for the ops (default: that of ./quickstart ttnn)")
        ->option_text("PATH");
    add_settings(command, request->settings);
    add_jobs(command, request->pool);
    add_output(command, "--json", request->json, "Each row's prediction, and the errors, as JSON");
    add_output(command, "--plot", request->plot, "Predicted against measured, as SVG");
    add_examples(command,
                 {"score silicon --sample 10", "score silicon --only DRAM --set chip.dram.request_queue=4"});
    return [request] { return execute_score(*request); };
}

}  // namespace stripesim
