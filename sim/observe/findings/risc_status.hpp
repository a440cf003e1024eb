#pragma once

#include <array>
#include <optional>
#include <string>

#include "kernels/abi/abi.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

/// A call of the API that spins, in the terms of its opening marker.
struct Wait {
    abi::Marker marker = abi::Marker::barrier_begin;
    std::uint32_t pc = 0;
    Cycle since = 0;
    std::array<std::uint32_t, 3> operands{};
};

/// What a RISC was doing when the run stopped.
struct RiscStatus {
    Site site;
    bool returned = false;
    /// Whether it can only be waiting, as opposed to doing something that has not ended yet.
    bool blocked = false;
    std::optional<Wait> wait;
    /// The word that it keeps looking at, if any.
    std::optional<std::uint32_t> polled;
    /// An instruction of the loop with no exit that it has entered, if any.
    std::optional<std::uint32_t> endless_loop;
    std::string waypoint;
    /// If it waits for the coprocessor: what for, and the RISC whose thread could end that.
    struct ThreadStall {
        std::string what;
        Processor awaited = Processor::trisc1;
    };
    std::optional<ThreadStall> thread;
};

}  // namespace stripesim
