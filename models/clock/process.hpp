#pragma once

#include <functional>

namespace sc_core {
class sc_event;
}

namespace stripesim {

/// Calls `work` whenever `event` fires. Unlike a module's process, it can be made while the simulation runs.
void run_on(const sc_core::sc_event& event, std::function<void()> work);

}  // namespace stripesim
