#pragma once

#include <memory>

namespace sc_core {
class sc_simcontext;
}

namespace stripesim {

/// A fresh SystemC kernel at time zero. A kernel elaborates only once, so a process that runs several
/// simulations in turn opens a scope for each. Declare it before the modules, so that it outlives them.
class SimulationScope {
public:
    SimulationScope();
    ~SimulationScope();
    SimulationScope(const SimulationScope&) = delete;
    SimulationScope& operator=(const SimulationScope&) = delete;

private:
    std::unique_ptr<sc_core::sc_simcontext> context_;
};

}  // namespace stripesim
