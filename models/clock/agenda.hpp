#pragma once

#include <cstdint>
#include <queue>
#include <vector>

#include "models/clock/clock.hpp"

namespace stripesim {

/// A module's pending work, in time order and first come first served within a cycle.
/// The module's process is sensitive to `event()` and calls `run_due`.
template <class Task>
class Agenda {
public:
    explicit Agenda(const Clock& clock, int phase = 0) : clock_(clock), phase_(phase) {}

    const sc_core::sc_event& event() const { return event_; }

    void add(Cycle due, const Task& task) {
        entries_.push({due, added_++, task});
        if (!running_) clock_.wake_at(event_, due, phase_);
    }

    /// Calls `run(task, due)` for each task whose cycle has come, including those that `run` adds.
    template <class Run>
    void run_due(Run run) {
        const Cycle now = clock_.now();
        running_ = true;
        while (!entries_.empty() && entries_.top().due <= now) {
            const Entry entry = entries_.top();
            entries_.pop();
            run(entry.task, entry.due);
        }
        running_ = false;
        if (!entries_.empty()) clock_.wake_at(event_, entries_.top().due, phase_);
    }

private:
    struct Entry {
        Cycle due;
        std::uint64_t order;
        Task task;

        bool operator>(const Entry& other) const {
            return due != other.due ? due > other.due : order > other.order;
        }
    };

    const Clock& clock_;
    int phase_;
    sc_core::sc_event event_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> entries_;
    std::uint64_t added_ = 0;
    bool running_ = false;
};

}  // namespace stripesim
