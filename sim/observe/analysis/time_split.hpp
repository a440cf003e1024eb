#pragma once

#include <array>
#include <vector>

#include "sim/observe/names.hpp"

namespace stripesim {

/// The cycles of one or more RISCs in each activity.
class TimeSplit {
public:
    TimeSplit() = default;
    explicit TimeSplit(const RiscResult& risc) { add(risc); }

    void add(const RiscResult& risc);
    Cycle operator[](Activity activity) const { return cycles_.at(static_cast<std::size_t>(activity)); }
    /// Read and write barriers, and flushes.
    Cycle barriers() const;
    /// Waits on a CB, a semaphore or the coprocessor, which the RISC cannot end by itself.
    Cycle on_others() const {
        return (*this)[Activity::circular_buffer] + (*this)[Activity::semaphore] +
               (*this)[Activity::coprocessor];
    }
    Cycle total() const;
    Cycle own() const { return total() - on_others(); }
    double share(Cycle cycles) const;

private:
    std::array<Cycle, all_activities.size()> cycles_{};
};

/// The RISCs that run one kernel, taken together.
struct KernelTime {
    const RiscResult* first = nullptr;
    int riscs = 0;
    Cycle earliest_end = never;
    Cycle latest_end = 0;
    TimeSplit split;
    /// Of the RISCs that are itemised, the longest first, and all of their time.
    std::vector<LineTime> lines;
    Cycle lines_cycles = 0;
    std::map<std::string, ZoneTotal> zones;
};

std::vector<KernelTime> kernel_times(const Launch& launch);

}  // namespace stripesim
