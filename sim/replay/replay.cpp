#include "sim/replay/replay.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/replay/board.hpp"
#include "sim/replay/dram_targets.hpp"
#include "sim/replay/omissions.hpp"
#include "sim/replay/play.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

std::optional<Finding> unknown_records(const Trace& trace) {
    std::set<std::string> types;
    for (const RiscTrace& risc : trace.riscs) {
        for (const TraceRecord& record : risc.records) {
            if (record.call.kind == CallKind::unknown) types.insert(record.type);
        }
    }
    if (types.empty()) return std::nullopt;
    Finding finding;
    finding.severity = Severity::warning;
    finding.code = "trace-unknown-record";
    finding.message =
        fmt::format("records of type {} are not understood, and count as the time that they took",
                    list_names({types.begin(), types.end()}));
    finding.where = {trace.file};
    return finding;
}

}  // namespace

Launch replay(Trace trace, const ChipSpec& chip, const ReplayOptions& options) {
    std::vector<Finding> guesses;
    apply_latched_state(trace);
    find_large_sizes(trace, chip, options.large_bytes, guesses);
    find_semaphore_rectangles(trace, guesses);
    find_awaited_transfers(trace, guesses);

    const ChipSpec board = board_for(trace, chip);
    const FloorPlan floor_plan(board.floor_plan);
    Scripts scripts = write_scripts(trace, floor_plan, board);
    assign_dram_addresses(floor_plan, scripts);
    if (!options.port.empty()) apply_port_policy(floor_plan, options.port, scripts);
    Launch launch = play_scripts(trace, scripts, board, options.stepping, options.timelines);
    for (auto script = scripts.riscs.begin(); RiscResult & risc : launch.riscs)
        risc.ports = ports_used(floor_plan, *script++, risc.noc);
    launch.title = std::filesystem::path(trace.file).filename();
    launch.findings.insert(launch.findings.end(), guesses.begin(), guesses.end());
    if (const auto finding = unknown_records(trace)) launch.findings.push_back(*finding);
    launch.analyse();
    return launch;
}

}  // namespace stripesim
