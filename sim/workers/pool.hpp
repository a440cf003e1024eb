#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/support/process.hpp"

namespace stripesim {

struct PoolOptions {
    /// How many workers run at once. 0 means one for each core that this process may use.
    int jobs = 0;
    /// Begins the progress line.
    std::string label = "Simulating";
};

/// This program again, as a worker.
Command own_command(std::vector<std::string> arguments, std::string input = {});

/// Starts the commands in order, and hands each one's index and result to `finished` as it ends.
/// After Ctrl-C it stops those that are running and returns, and `interrupted()` is true.
void run_workers(const std::vector<Command>& commands, const PoolOptions& options,
                 const std::function<void(std::size_t, const ProcessResult&)>& finished);

/// Why a worker gave no result.
std::string worker_failure(const ProcessResult& result);

}  // namespace stripesim
