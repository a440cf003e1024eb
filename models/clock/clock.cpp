#include "models/clock/clock.hpp"

#include <algorithm>

namespace stripesim {

Clock::Clock(double mhz) : mhz_(mhz), period_(sc_core::sc_time(1 / mhz, sc_core::SC_US).value()) {}

sc_core::sc_time Clock::duration(Cycle cycles) const {
    return sc_core::sc_time::from_value(static_cast<sc_dt::uint64>(cycles) * period_);
}

void Clock::wake_at(sc_core::sc_event& event, Cycle cycle, int sixteenths) const {
    const sc_dt::uint64 present = sc_core::sc_time_stamp().value();
    const sc_dt::uint64 due =
        std::max(present, static_cast<sc_dt::uint64>(cycle) * period_ +
                              period_ * static_cast<sc_dt::uint64>(sixteenths) / phase::count);
    event.notify(sc_core::sc_time::from_value(due - present));
}

}  // namespace stripesim
