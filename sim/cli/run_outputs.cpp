#include "sim/cli/run_outputs.hpp"

#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/support/json_text.hpp"

namespace stripesim {

void RunOutputs::add_options(CLI::App& command) { add_output(command, "--json", json, "The result as JSON"); }

ExitStatus report_run(const Run& run, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text, std::vector<Output> more) {
    more.push_back({outputs.json, [&] { return json_text(fields); }});
    write_outputs(more, [&] { return run_text(run) + more_text; });
    for (const Finding& finding : run.result.findings) {
        print_note('\n' +
                   finding_text(finding, finding.severity == Severity::error ? Colour::red : Colour::yellow));
    }
    return run.result.has_errors() ? ExitStatus::failed : ExitStatus::ok;
}

}  // namespace stripesim
