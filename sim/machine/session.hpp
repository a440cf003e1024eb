#pragma once

#include "models/chip/host.hpp"
#include "models/clock/simulation_scope.hpp"

namespace stripesim {

/// A chip in a simulation of its own, and the host that drives it through any number of launches. A process
/// has one at a time.
class Session {
public:
    explicit Session(const ChipSpec& spec, Stepping stepping = Stepping::fast);

    Chip& chip() { return chip_; }
    Host& host() { return host_; }
    const FloorPlan& floor_plan() const { return chip_.floor_plan(); }
    Cycle now() const { return chip_.clock().now(); }

    /// Takes a core out of reset, into a jump to `entry` among the first words of L1.
    void start(NocCoord tile, Processor processor, std::uint32_t entry);
    /// Puts it back in reset.
    void stop(NocCoord tile, Processor processor);

private:
    SimulationScope scope_;
    Chip chip_;
    Host host_;
};

}  // namespace stripesim
