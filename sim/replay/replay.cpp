#include "sim/replay/replay.hpp"

#include <fmt/core.h>

#include <set>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/observe/names.hpp"
#include "sim/replay/dram_targets.hpp"
#include "sim/replay/omissions.hpp"
#include "sim/replay/play.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

/// The chip with the harvesting of the board that recorded the trace: what the trace uses cannot have been
/// fused. Throws `InputError` if the trace names a tile that no board of this kind has.
ChipSpec board_for(const Trace& trace, ChipSpec chip) {
    const FloorPlan plan(chip.floor_plan);
    FloorPlanSpec& board = chip.floor_plan;
    const auto on_grid = [&](NocCoord tile) { return tile.x < plan.width() && tile.y < plan.height(); };
    const auto refuse = [&](const TraceRecord& record, NocCoord tile, const char* wanted) {
        refuse_record(trace, record,
                      fmt::format("{} is not {} on {}, so this trace seems to come from another chip than "
                                  "a {}. Name that chip with --chip",
                                  name_of(tile), wanted, chip.name, chip.architecture));
    };
    const auto use = [&](const TraceRecord& record, NocCoord tile, bool may_be_dram) {
        const TileKind kind = on_grid(tile) ? plan.kind(tile) : TileKind::other;
        if (kind == TileKind::tensix || kind == TileKind::fused_tensix) {
            std::erase(board.harvested_columns, tile.x);
            std::erase(board.harvested_rows, tile.y);
        } else if (kind == TileKind::other || !may_be_dram) {
            refuse(record, tile, may_be_dram ? "a Tensix or a DRAM endpoint" : "a Tensix");
        } else if (kind == TileKind::fused_dram) {
            board.harvested_bank.reset();
        }
    };
    for (const RiscTrace& risc : trace.riscs) {
        use(risc.records.front(), risc.tile, false);
        for (const TraceRecord& record : risc.records) {
            if (record.multicast) {
                for (const NocCoord corner : {record.multicast->start, record.multicast->end}) {
                    if (!on_grid(corner)) refuse(record, corner, "a tile");
                }
            } else if (record.remote) {
                use(record, *record.remote, true);
            }
        }
    }
    return chip;
}

std::optional<Finding> unknown_records(const Trace& trace) {
    std::set<std::string> types;
    for (const RiscTrace& risc : trace.riscs) {
        for (const TraceRecord& record : risc.records) {
            if (record.call.kind == CallKind::unknown) types.insert(record.type);
        }
    }
    if (types.empty()) return std::nullopt;
    return trace_warning(
        trace, "trace-unknown-record",
        fmt::format("records of type {} are not understood, and count as the time that they took",
                    list_names({types.begin(), types.end()})));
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
    for (auto script = scripts.begin(); RiscResult & risc : launch.riscs)
        risc.ports = ports_used(floor_plan, *script++, risc.noc);
    launch.title = std::filesystem::path(trace.file).filename();
    launch.findings.insert(launch.findings.end(), guesses.begin(), guesses.end());
    if (const auto finding = unknown_records(trace)) launch.findings.push_back(*finding);
    launch.analyse();
    return launch;
}

}  // namespace stripesim
