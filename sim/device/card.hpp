#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>

#include "sim/machine/session.hpp"

namespace stripesim {

class Launches;

/// The card cannot go on: a launch hung or faulted, or the host asked for what the chip does not have. The
/// protocols let it pass, and `exec` ends the program.
struct CardStopped : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A chip as tt-metal's driver sees it, whichever protocol brings the accesses. They take no simulated time.
/// The chip advances only when the host waits for it, so the host's speed changes no result.
/// Each member may throw `CardStopped`.
class Card {
public:
    Card(Session& session, Launches& launches);

    Session& session() { return session_; }
    const ChipSpec& spec() const { return session_.chip().spec(); }
    const FloorPlan& floor_plan() const { return session_.floor_plan(); }

    /// The tile that a host reaches with these coordinates, through the PCIe tile's NIU on this NoC.
    NocCoord tile_at(TranslatedCoord coordinates, int noc = 0) const;

    /// A read that polls for the cores' work calls `wait` first, so a protocol need not.
    void read(NocCoord tile, std::uint64_t address, std::span<std::uint8_t> out);
    void write(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data);
    /// Writes to each live Tensix from `start` to `end`, in the direction of the NoC.
    void multicast(Rectangle tiles, std::uint64_t address, std::span<const std::uint8_t> data, int noc = 0);

    /// Puts all the cores of a Tensix in reset.
    void hold(NocCoord tile);
    /// Lets its BRISC go, which starts the others.
    void release(NocCoord tile);

    /// The host is waiting: runs whatever it has started to its end.
    void wait();

private:
    Session& session_;
    Launches& launches_;
};

}  // namespace stripesim
