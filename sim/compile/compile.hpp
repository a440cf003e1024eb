#pragma once

#include <memory>
#include <vector>

#include "sim/compile/binary.hpp"
#include "sim/place/program.hpp"

namespace stripesim {

/// One for each of the program's kernels, in their order.
using Binaries = std::vector<std::shared_ptr<const Binary>>;

/// Takes each kernel from the cache, or compiles it. Throws `InputError` for the first that does not compile.
Binaries compile_kernels(const Program& program);

}  // namespace stripesim
