#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/study/check_tables.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/support/data_folder.hpp"

namespace stripesim {
namespace {

struct CheckRequest {
    std::vector<std::string> paths;
    Settings settings;
    Method method;
    PoolOptions pool{.label = "Checking"};
    std::string json;
    std::string markdown;
    std::string report;
};

ExitStatus execute_check(const CheckRequest& request) {
    const std::vector output_paths{request.json, request.markdown, request.report};
    require_writable(output_paths, request.paths);
    std::vector<std::filesystem::path> paths(request.paths.begin(), request.paths.end());
    if (paths.empty()) paths.push_back(data_folder() / "scenarios" / "silicon");

    const Check check = check_expectations(paths, request.settings, request.method, request.pool,
                                           [&] { require_writable(output_paths); });
    std::vector<Output> outputs{{request.json, [&] { return check_json(check); }},
                                {request.report, [&] { return check_page(check); }},
                                {request.markdown, [&] { return check_markdown(check); }}};
    if (!check.has_results() && (interrupted() || !check.input_errors.empty())) spare_files(outputs);
    write_outputs(outputs, [&] { return check_text(check); });
    for (const auto& [where, name, note] : check.skipped)
        print_note(printable(fmt::format("{}: warning: '{}' is skipped: {}", to_string(where), name, note)));
    for (const std::string& path : check.empty_paths)
        print_note(path + ": warning: there is no [[expect]] to check");
    const auto verdicts = check.verdicts();
    for (const std::string& message : check.input_errors) print_error(message);
    if (check.input_errors.empty()) {
        for (const std::string& note : verdict_notes(verdicts)) print_error(printable(note));
    }
    if (interrupted()) return ExitStatus::interrupted;
    if (!check.input_errors.empty()) return ExitStatus::bad_input;
    return count_failed(verdicts) > 0 ? ExitStatus::failed : ExitStatus::ok;
}

}  // namespace

Action define_check(CLI::App& command) {
    const auto request = std::make_shared<CheckRequest>();
    command.add_option("PATH", request->paths, "Scenarios, or folders of them")->option_text("...");
    add_settings(command, request->settings);
    add_jobs(command, request->pool);
    add_method(command, request->method);
    add_output(command, "--json", request->json, "Every verdict as JSON");
    add_output(command, "--markdown", request->markdown, "The table as Markdown");
    add_output(command, "--report", request->report, "An HTML page that plots simulated against measured");
    add_examples(command, {"check", "check my_scenarios/ --json verdicts.json"});
    return [request] { return execute_check(*request); };
}

}  // namespace stripesim
