#pragma once

#include <functional>
#include <span>

#include "sim/device/launch/mailboxes.hpp"
#include "sim/machine/session.hpp"

namespace stripesim {

void set_go_signal(Session& session, const Mailboxes& mailboxes, NocCoord tile, std::uint32_t value);

/// Starts a launch as a card's fast dispatch does, after slow dispatch has set each tile's go message. There,
/// firmware sets the kernels up beforehand, and they wait for one multicast from the dispatch core. Untimed,
/// it reaches all at once.
void send_go_as_on_a_card(Session& session, const Mailboxes& mailboxes, std::span<const NocCoord> tiles,
                          bool timed, const std::function<void()>& when_set_up);

}  // namespace stripesim
