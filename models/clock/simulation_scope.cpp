#include "models/clock/simulation_scope.hpp"

#include <systemc>

// The SystemC library refers to sc_main. A program that has its own main() never calls it.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace stripesim {

SimulationScope::SimulationScope() : context_(std::make_unique<sc_core::sc_simcontext>()) {
    sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = context_.get();
}

SimulationScope::~SimulationScope() {
    context_.reset();
    sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = nullptr;
}

}  // namespace stripesim
