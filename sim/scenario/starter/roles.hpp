#pragma once

#include "sim/scenario/starter/host_values.hpp"

namespace stripesim {

/// Follows what a kernel does with its values: each that it uses as a CB, a semaphore or a tensor gets one.
void assign_roles(TokenSpan tokens, Declarations& declarations, const ValuesByToken& values, Survey& survey);

}  // namespace stripesim
