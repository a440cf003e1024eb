#pragma once

#include <systemc>

#include "models/clock/cycle.hpp"

namespace stripesim {

/// Processes that share state act at different sixteenths of a cycle, so that no result depends on the order
/// in which SystemC runs those of one instant. Cores act at 0.
namespace phase {
inline constexpr int first_noc = 1;
inline constexpr int shared_store = 3;
inline constexpr int first_niu = 4;
inline constexpr int first_endpoint = 6;
inline constexpr int coprocessor = 12;
inline constexpr int count = 16;
}  // namespace phase

/// Converts between SystemC time and cycles. It has no signal: a module wakes only when it has work.
class Clock {
public:
    explicit Clock(double mhz);

    Cycle now() const { return cycle_at(sc_core::sc_time_stamp()); }
    Cycle cycle_at(const sc_core::sc_time& time) const { return static_cast<Cycle>(time.value() / period_); }
    /// The next cycle at which any process but the present one may run.
    Cycle next_activity() const {
        return cycle_at(sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity());
    }
    sc_core::sc_time duration(Cycle cycles) const;

    /// Notifies `event` at `cycle`, or in the next delta cycle if that has passed. An earlier notification
    /// stands.
    void wake_at(sc_core::sc_event& event, Cycle cycle, int sixteenths = 0) const;

    double cycles_per_ns() const { return mhz_ / 1000; }

private:
    double mhz_;
    sc_dt::uint64 period_;
};

}  // namespace stripesim
