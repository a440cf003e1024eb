#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <vector>

#include "sim/machine/binary.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// One for each of the program's kernels, in their order.
using Binaries = std::vector<std::shared_ptr<const Binary>>;

/// Takes each kernel from the cache, or compiles it. Throws `InputError` for the first that does not compile.
Binaries compile_kernels(const Program& program);

/// Every file that compiling them reads, by an absolute path. A kernel with an error gives those before it.
std::set<std::filesystem::path> kernel_inputs(const Program& program);

}  // namespace stripesim
