// The chip without its timing.

#include "models/chip/parts.hpp"

namespace stripesim {

void Chip::set_timed(bool timed) {
    if (parts_->tensix_site.timed == timed) return;
    parts_->tensix_site.timed = timed;
    parts_->shortcut = timed ? nullptr : parts_.get();
    for (const Parts::Tile& tile : parts_->tiles) {
        if (tile.tensix) tile.tensix->follow_timing();
    }
}

void Chip::Parts::serve(Transaction& transaction, Cycle now) {
    const MulticastTree* tree = transaction.tree;
    if (tree == nullptr) return serve_at(transaction.transfer.remote, transaction, now);
    if (tree->receivers == 0) return transactions.dropped(transaction, now);
    for (int y = 0; y < floor_plan.height(); ++y) {
        for (int x = 0; x < floor_plan.width(); ++x) {
            if ((tree->outputs[floor_plan.index({x, y})] >> niu_side & 1) != 0)
                serve_at({x, y}, transaction, now);
        }
    }
}

void Chip::Parts::serve_at(NocCoord tile, Transaction& transaction, Cycle now) {
    const bool reads = transaction.transfer.kind == TransferKind::read;
    const auto reach = [&](auto& memory) {
        reads ? transaction.read_from(memory) : transaction.write_to(memory);
    };
    if (const auto& niu =
            tiles[floor_plan.index(tile)].nius[static_cast<std::size_t>(transaction.transfer.noc)]) {
        niu->apply(transaction);
    } else if (const auto group = floor_plan.group_at(tile)) {
        reach(groups[static_cast<std::size_t>(*group)].memory());
    } else {
        reach(*host_memory);
    }
    if (!reads) transactions.landed(transaction, tile, now);
}

}  // namespace stripesim
