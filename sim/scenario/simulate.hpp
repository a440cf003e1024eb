#pragma once

#include <string>
#include <vector>

#include "models/noc/noc_spec.hpp"
#include "sim/observe/launch.hpp"
#include "sim/observe/watch_options.hpp"
#include "sim/scenario/compile/compile.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

class Session;

struct SimulateOptions : WatchOptions {
    Stepping stepping = Stepping::fast;
    /// The buffers whose final bytes the result is to hold. Each must exist.
    std::vector<std::string> buffers;
};

/// Compiles the program's kernels, or takes them from the cache, and runs them in a simulation of its own.
/// A kernel's mistakes are findings. Throws `InputError` if one does not compile, or if the program allows a
/// finding that does not exist.
Launch simulate(const Program& program, const SimulateOptions& options = {});

/// The same with kernels that are compiled already.
Launch simulate(const Program& program, const Binaries& binaries, const SimulateOptions& options);

/// One launch of the program's kernels, over whatever the session's memory holds. Its cores end in reset.
Launch launch_kernels(Session& session, const Program& program, const Binaries& binaries,
                      const WatchOptions& options);

}  // namespace stripesim
