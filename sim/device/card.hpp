#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "sim/machine/session.hpp"

namespace stripesim {

class Launches;

/// The card cannot go on, and a finding has said why. The protocols let it pass, and `exec` ends the program.
struct CardStopped : std::runtime_error {
    CardStopped() : std::runtime_error("the card has stopped") {}
};

/// A chip as tt-metal's driver sees it, whichever protocol brings the accesses. They take no simulated time.
/// The chip advances only when the host polls for it, so the host's speed changes no result.
/// Each member may throw `CardStopped`.
class Card {
public:
    Card(Session& session, Launches& launches) : session_(session), launches_(launches) {}

    Session& session() { return session_; }
    const ChipSpec& spec() const { return session_.chip().spec(); }
    const FloorPlan& floor_plan() const { return session_.floor_plan(); }

    /// The tile that a host reaches with these coordinates, through the PCIe tile's NIU on this NoC.
    NocCoord tile_at(TranslatedCoord coordinates, int noc = 0);

    /// Advances the chip first, if the host is polling for the cores' work.
    void read(NocCoord tile, std::uint64_t address, std::span<std::uint8_t> out);
    void write(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data);
    /// Writes to each live Tensix from `start` to `end`, in the direction of the NoC.
    void multicast(Rectangle tiles, std::uint64_t address, std::span<const std::uint8_t> data, int noc = 0);

    /// Puts all the cores of a Tensix in reset.
    void hold(NocCoord tile);
    /// Lets its BRISC go, which starts the others.
    void release(NocCoord tile);

    /// The host polls its own memory: runs what it has started.
    void wait();
    /// A host has closed the device, or has ended.
    void host_left();
    /// Reports something that the host did and the card cannot serve.
    [[noreturn]] void refuse(const std::string& message);

private:
    [[noreturn]] void refuse_access(const char* verb, NocCoord tile, std::uint64_t address, std::size_t size);
    void stop_if_stuck();

    Session& session_;
    Launches& launches_;
    std::optional<std::chrono::steady_clock::time_point> stuck_since_;
};

}  // namespace stripesim
