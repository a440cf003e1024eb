#include "sim/device/launch/go_signal.hpp"

#include <array>
#include <map>

namespace stripesim {
namespace {

/// BRISC's firmware sees its go message within this, and no kernel gets as far as looking for it.
constexpr Cycle firmware_poll_cycles = 64;
/// By then every kernel waits. One that does not only starts late.
constexpr Cycle set_up_cycles = 4096;

}  // namespace

void set_go_signal(Session& session, const Mailboxes& mailboxes, NocCoord tile, std::uint32_t value) {
    session.host().write(tile, mailboxes.go_message.value_or(0) + 3,
                         std::array{static_cast<std::uint8_t>(value)});
}

void send_go_as_on_a_card(Session& session, const Mailboxes& mailboxes, std::span<const NocCoord> tiles,
                          bool timed, const std::function<void()>& when_set_up) {
    session.chip().advance(session.now() + firmware_poll_cycles);
    for (const NocCoord tile : tiles) set_go_signal(session, mailboxes, tile, go_signal::init);
    session.chip().advance(session.now() + set_up_cycles);
    when_set_up();

    // The multicast is on NoC 1, and so spreads from the grid's far corner.
    const FloorPlan& plan = session.floor_plan();
    std::multimap<Cycle, NocCoord> arrivals;
    for (const NocCoord tile : tiles) {
        const int hops = timed ? plan.width() - tile.x + plan.height() - tile.y : 0;
        arrivals.emplace(session.now() + Cycle{hops} * session.chip().spec().noc.hop_cycles, tile);
    }
    for (const auto& [cycle, tile] : arrivals) {
        session.chip().advance(cycle);
        set_go_signal(session, mailboxes, tile, go_signal::go);
    }
}

}  // namespace stripesim
