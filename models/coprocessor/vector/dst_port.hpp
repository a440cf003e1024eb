#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/vector/operation.hpp"
#include "models/coprocessor/vector/registers.hpp"

namespace stripesim::coprocessor::sfpu {

/// Moves between an LReg and the even or odd columns of four rows of Dst.
class DstPort {
public:
    explicit DstPort(State& state) : state_(state) {}

    /// The address of a load or a store. Moves its thread's counters on.
    std::uint32_t take_address(const Operation& op);
    void load(Registers& registers, const Operation& op, std::uint32_t address) const;
    void store(const Registers& registers, const Operation& op, std::uint32_t address);

private:
    State& state_;
    /// Blackhole's counter Sp, of each thread.
    std::array<std::uint32_t, thread_count> stack_pointers_{};
};

}  // namespace stripesim::coprocessor::sfpu
