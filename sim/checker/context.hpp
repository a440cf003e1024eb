#pragma once

#include "sim/checker/memory_map.hpp"
#include "sim/checker/ordering.hpp"
#include "sim/findings/findings.hpp"
#include "sim/findings/kernel_observer.hpp"

namespace stripesim {

/// What all of the checker's rules share.
struct CheckContext {
    const Program& program;
    const Roster& roster;
    Peek peek;
    Findings& findings;
    MemoryMap map;
    Ordering ordering;
};

}  // namespace stripesim
