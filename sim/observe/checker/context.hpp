#pragma once

#include "sim/observe/checker/memory_map.hpp"
#include "sim/observe/checker/ordering.hpp"
#include "sim/observe/findings/findings.hpp"
#include "sim/observe/findings/kernel_observer.hpp"

namespace stripesim {

/// What all of the checker's rules share.
struct CheckContext {
    const LaunchSetup& setup;
    const Roster& roster;
    Peek peek;
    Findings& findings;
    MemoryMap map;
    Ordering ordering;
};

}  // namespace stripesim
