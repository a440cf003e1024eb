#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/floor_plan/floor_plan.hpp"

/// The uses of DRAM endpoints that can hang a chip with `endpoint_errata`.
namespace stripesim {

/// Whether the card's firmware may read telemetry through this port, which it does on NoC 0.
bool firmware_reads(const FloorPlan& plan, int bank, int port);

enum class EndpointHazard {
    none,
    /// SYS-1419, tt-metal PR 24269: an endpoint that both NoCs use can drop one NoC's requests.
    both_nocs,
    /// The same, where the traffic on NoC 0 is the firmware's.
    firmware,
    /// BH-76, tt-metal PR 19422: a NoC may use several endpoints of a bank only if each has its reads and
    /// writes on one VC.
    mixed_vcs,
};

/// A bit for each VC that a request may take. One that is not static may take either VC of its pair.
constexpr std::uint8_t vc_bits(unsigned vc, bool is_static) {
    return static_cast<std::uint8_t>(is_static ? 1U << vc : 3U << (vc & ~1U));
}

struct EndpointAccess {
    int bank = 0;
    int port = 0;
    int noc = 0;
    bool reading = true;
    std::uint8_t vcs = 0;
};

/// How a run uses the endpoints.
class EndpointLedger {
public:
    /// The floor plan must outlive it.
    explicit EndpointLedger(const FloorPlan& plan);

    /// Gives the hazard that the access brings about. One that is like an earlier access brings none.
    EndpointHazard add(const EndpointAccess& access);
    /// A port of the bank whose reads and writes differ in VC, or -1.
    int port_with_mixed_vcs(int bank) const;

private:
    /// The VCs in use, by NoC.
    struct Vcs {
        std::array<std::uint8_t, noc_count> reads{};
        std::array<std::uint8_t, noc_count> writes{};
    };

    std::size_t index(int bank, int port) const;
    bool is_used(int bank, int port, int noc) const;
    bool mixes_ports_and_vcs(int bank) const;

    const FloorPlan* plan_;
    int ports_;
    std::vector<Vcs> vcs_;
};

}  // namespace stripesim
