// Bringing a chip to a state that a few bytes describe in full.

#include <algorithm>

#include "models/chip/parts.hpp"
#include "models/support/archive.hpp"
#include "models/support/rebuild.hpp"

namespace stripesim {

void Chip::Parts::carry_tile(NocCoord place, Archive& archive) {
    Tile& tile = tiles[floor_plan.index(place)];
    for (const auto& niu : tile.nius) niu->carry(archive);
    tile.tensix->carry(archive);
}

bool Chip::is_at_rest() const {
    const auto rests = [](const Parts::Tile& tile) { return !tile.tensix || tile.tensix->is_at_rest(); };
    return parts_->transactions.none_open() && std::ranges::all_of(parts_->tiles, rests);
}

void Chip::forget_timing() {
    parts_->transactions.count_from_zero();
    rebuild(parts_->tensix_site.code_cache, spec().core);
    for (const auto& noc : parts_->nocs) noc->forget_timing();
    for (DramGroup& group : parts_->groups) group.forget_timing(static_cast<double>(clock().now()));
    for (const auto& placed : parts_->endpoints) placed.endpoint->forget_timing();
    for (Parts::Tile& tile : parts_->tiles) {
        if (!tile.tensix) continue;
        tile.conflicts = {tile.conflicts.cycles_per_flit_written, tile.conflicts.share_of_stalls};
        for (const auto& niu : tile.nius) niu->forget_timing();
    }
}

std::vector<std::uint8_t> Chip::save_tile(NocCoord tile) {
    Archive archive;
    parts_->carry_tile(tile, archive);
    return archive.take();
}

void Chip::restore_tile(NocCoord tile, std::span<const std::uint8_t> saved) {
    Archive archive(saved);
    parts_->carry_tile(tile, archive);
    if (!archive.is_spent()) throw BadArchive();
}

std::span<const std::uint8_t> Chip::l1(NocCoord tile) const {
    return parts_->tiles[floor_plan().index(tile)].memory->l1();
}

L1Use& Chip::l1_use(NocCoord tile) { return parts_->tiles[floor_plan().index(tile)].memory->use(); }

}  // namespace stripesim
