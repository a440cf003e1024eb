#include "sim/replay/board.hpp"

#include <fmt/core.h>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/observe/names.hpp"

namespace stripesim {

ChipSpec board_for(const Trace& trace, ChipSpec chip) {
    const FloorPlan plan(chip.floor_plan);
    FloorPlanSpec& board = chip.floor_plan;
    const auto on_grid = [&](NocCoord tile) { return tile.x < plan.width() && tile.y < plan.height(); };
    const auto refuse = [&](const TraceRecord& record, NocCoord tile, const char* wanted) {
        throw InputError(
            {trace.file},
            fmt::format("record {}: {} is not {} on {}, so this trace seems to come from another chip than "
                        "a {}. Name that chip with --chip",
                        record.number, name_of(tile), wanted, chip.name, chip.architecture));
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

}  // namespace stripesim
