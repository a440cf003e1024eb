#pragma once

#include "sim/observe/launch.hpp"

namespace stripesim {

/// A user cannot mend the kernels of an op that came with their ttnn. So in a launch of one, this makes
/// warnings of the errors that the run survived. Kernels in a checkout of tt-metal are the user's own.
void excuse_installed_op(Launch& launch);

}  // namespace stripesim
