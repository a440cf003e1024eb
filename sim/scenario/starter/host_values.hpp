#pragma once

#include <map>

#include "sim/scenario/starter/declarations.hpp"
#include "sim/scenario/starter/survey.hpp"

namespace stripesim {

/// The value that each token of the source fetches, for those that fetch one.
using ValuesByToken = std::map<const std::string*, HostValue*>;

/// Adds each argument, binding and macro that the kernel expects to the survey.
ValuesByToken find_host_values(const KernelSource& source, Declarations& declarations, Survey& survey);

/// Follows what a kernel does with its values: each that it uses as a CB, a semaphore or a tensor gets one.
void assign_roles(TokenSpan tokens, Declarations& declarations, const ValuesByToken& values, Survey& survey);

}  // namespace stripesim
