#include "models/clock/process.hpp"

#include <systemc>
// It needs the declarations above.
#include <sysc/kernel/sc_spawn.h>

namespace stripesim {

void run_on(const sc_core::sc_event& event, std::function<void()> work) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&event);
    sc_core::sc_spawn(std::move(work), nullptr, &options);
}

}  // namespace stripesim
