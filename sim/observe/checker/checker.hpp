#pragma once

#include <memory>

#include "sim/observe/findings/findings.hpp"
#include "sim/observe/findings/kernel_observer.hpp"

namespace stripesim {

/// An observer that finds what could go wrong on a card, whether or not it did in this run. The memories must
/// be loaded already, and the arguments must outlive it.
std::unique_ptr<KernelObserver> make_checker(const LaunchSetup& setup, const Roster& roster, Peek peek,
                                             Findings& findings);

}  // namespace stripesim
