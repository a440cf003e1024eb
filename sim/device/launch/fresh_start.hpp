#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/device/launch/mailboxes.hpp"
#include "sim/machine/session.hpp"

/// Each launch starts from saved tiles on a chip that has forgotten its timing, under `exec` as in a capture.
/// So whatever a capture lacks, the launch never had.
namespace stripesim {

/// The chip as it runs tt-metal's own code.
ChipSpec as_a_card(ChipSpec chip);

/// A card's clock starts here. The models' fractions of a cycle then round alike until it has doubled, so a
/// launch takes the same time whenever it starts.
inline constexpr Cycle first_card_cycle = Cycle{1} << 34;

struct SavedTile {
    NocCoord tile;
    std::vector<std::uint8_t> state;
};

/// For tiles whose go message the host has just set: takes it back, and saves them as their firmware waits.
/// Nothing, with the messages set again, if an earlier launch has left something under way.
std::optional<std::vector<SavedTile>> save_before_go(Session& session, const Mailboxes& mailboxes,
                                                     std::span<const NocCoord> tiles);

/// Ends with each go message set. Throws `BadArchive`.
void start_afresh(Session& session, const Mailboxes& mailboxes, std::span<const SavedTile> tiles);

}  // namespace stripesim
