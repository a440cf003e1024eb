#pragma once

#include <systemc>

#include "models/clock/cycle.hpp"

namespace stripesim {

/// Converts between SystemC time and cycles. It has no signal: a module wakes only when it has work.
class Clock {
public:
    /// Cores and routers act in the first half of a cycle, and NIUs and endpoints in the second. So what a
    /// poll sees does not depend on the order in which SystemC runs the processes of one instant.
    enum class Half { first, second };

    explicit Clock(double mhz);

    Cycle now() const { return cycle_at(sc_core::sc_time_stamp()); }
    Cycle cycle_at(const sc_core::sc_time& time) const { return static_cast<Cycle>(time.value() / period_); }
    sc_core::sc_time duration(Cycle cycles) const;

    /// Notifies `event` at `cycle`, or in the next delta cycle if that has passed. An earlier notification
    /// stands.
    void wake_at(sc_core::sc_event& event, Cycle cycle, Half half = Half::first) const;

    double cycles_per_ns() const { return mhz_ / 1000; }

private:
    double mhz_;
    sc_dt::uint64 period_;
};

}  // namespace stripesim
