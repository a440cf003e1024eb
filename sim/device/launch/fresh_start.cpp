#include "sim/device/launch/fresh_start.hpp"

#include "models/noc/turn.hpp"
#include "sim/device/launch/go_signal.hpp"

namespace stripesim {
namespace {

/// Enough for firmware to fetch its waiting loop into a cold cache, and to fall asleep in it.
constexpr Cycle falling_asleep_cycles = 1024;

}  // namespace

ChipSpec as_a_card(ChipSpec chip) {
    chip.niu.forgiving = true;
    chip.core.times_caches = true;
    return chip;
}

std::optional<std::vector<SavedTile>> save_before_go(Session& session, const Mailboxes& mailboxes,
                                                     std::span<const NocCoord> tiles) {
    for (const NocCoord tile : tiles) set_go_signal(session, mailboxes, tile, go_signal::done);
    // Every launch starts at the same point of the NoC's turn.
    session.chip().advance(((session.now() + falling_asleep_cycles) / turn_cycles + 1) * turn_cycles);
    if (!session.chip().is_at_rest()) {
        for (const NocCoord tile : tiles) set_go_signal(session, mailboxes, tile, go_signal::go);
        return std::nullopt;
    }
    std::vector<SavedTile> saved;
    for (const NocCoord tile : tiles) saved.push_back({tile, session.chip().save_tile(tile)});
    return saved;
}

void start_afresh(Session& session, const Mailboxes& mailboxes, std::span<const SavedTile> tiles) {
    session.chip().forget_timing();
    for (const SavedTile& saved : tiles) session.chip().restore_tile(saved.tile, saved.state);
    session.chip().advance(session.now() + falling_asleep_cycles);
    for (const SavedTile& saved : tiles) set_go_signal(session, mailboxes, saved.tile, go_signal::go);
}

}  // namespace stripesim
