#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/niu/transfer.hpp"
#include "models/noc/noc_spec.hpp"
#include "sim/compile/compile.hpp"
#include "sim/place/program.hpp"
#include "sim/result/result.hpp"

namespace stripesim {

struct Progress {
    Cycle cycle = 0;
    int riscs = 0;
    int riscs_returned = 0;
};

struct SimulateOptions {
    Stepping stepping = Stepping::fast;
    /// Without the checker, only hangs and impossible accesses are found. The times are the same.
    bool check = true;
    /// Keeps each wait, zone and transfer, and not only their totals.
    bool timelines = false;
    /// The buffers whose final bytes the result is to hold. Each must exist.
    std::vector<std::string> buffers;
    /// Called every few thousand simulated cycles, which can be thousands of times a second.
    std::function<void(const Progress&)> progress;
    std::vector<TransferObserver*> observers;
};

/// Compiles the program's kernels, or takes them from the cache, and runs them in a simulation of its own.
/// A kernel's mistakes are findings. Throws `InputError` if one does not compile, or if the program allows a
/// finding that does not exist.
Result simulate(const Program& program, const SimulateOptions& options = {});

/// The same with kernels that are compiled already.
Result simulate(const Program& program, const Binaries& binaries, const SimulateOptions& options);

}  // namespace stripesim
