#include "models/clock/simulation_scope.hpp"

#include <systemc>

// The SystemC library refers to sc_main. A program that has its own main() never calls it.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

#ifdef __SANITIZE_ADDRESS__
// SystemC never frees its pool of timed events, and loses those that are pending when a simulation ends.
// Nor does it free a process that was spawned after elaboration: 650 bytes for each core that is used.
extern "C" __attribute__((weak)) const char* __lsan_default_suppressions() {
    return "leak:sc_event_timed::allocate\nleak:sc_simcontext::create_method_process";
}
extern "C" __attribute__((weak)) const char* __lsan_default_options() { return "print_suppressions=0"; }
#endif

namespace stripesim {

SimulationScope::SimulationScope() : context_(std::make_unique<sc_core::sc_simcontext>()) {
    sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = context_.get();
    // A start that only ends elaboration would print a warning, from the second simulation on.
    sc_core::sc_report_handler::set_actions(sc_core::SC_ID_NO_SC_START_ACTIVITY_, sc_core::SC_DO_NOTHING);
}

SimulationScope::~SimulationScope() {
    context_.reset();
    sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = nullptr;
}

}  // namespace stripesim
