#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/coprocessor/vector/operation.hpp"
#include "models/coprocessor/vector/registers.hpp"

namespace stripesim::coprocessor::sfpu {

/// An operation at a sub-unit, and its address in Dst if it needs one.
struct Task {
    Operation op;
    std::uint32_t address = 0;
};

/// What SFPLOADMACRO has left for later cycles.
class Schedule {
public:
    /// By `SubUnit`, without the load.
    using Cycle = std::array<std::optional<Task>, 4>;

    /// After the cycle in which the macro loads.
    void add(const Registers& registers, const Task& macro);
    /// Gives this cycle's tasks, and counts the others' delays down.
    Cycle take_due(const Registers& registers, bool has_instruction);

    bool is_empty() const { return occupied_ == 0; }
    /// Nothing is due, and the delays count instructions, so idle cycles change nothing.
    bool is_starved(const Registers& registers) const;

private:
    bool counts_instructions(const Registers& registers) const;
    Task& slot(std::uint32_t delay, std::uint32_t unit) {
        return tasks_[(now_ + delay) % tasks_.size()][unit];
    }

    /// A ring, in which a delay of zero is at `now_`.
    std::array<std::array<Task, 4>, 8> tasks_{};
    std::uint32_t now_ = 0;
    /// Four bits for each delay: one for each sub-unit.
    std::uint32_t occupied_ = 0;
};

}  // namespace stripesim::coprocessor::sfpu
