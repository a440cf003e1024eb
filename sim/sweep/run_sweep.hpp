#pragma once

#include <functional>

#include "sim/sweep/sweep.hpp"
#include "sim/workers/pool.hpp"

namespace stripesim {

/// Every `count`-th case of a sweep, from the `number`-th. Both count from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

/// Reads `K/N`. Throws `InputError`.
Shard parse_shard(const std::string& text);

struct SweepRequest {
    static constexpr std::size_t most_cases = 10'000;

    std::vector<std::string> files;
    Settings settings;
    /// The choices of each `--vary`.
    std::vector<Settings> alternatives;
    std::vector<std::string> metrics;
    Shard shard;
    Method method;
    PoolOptions pool;
};

/// Runs every combination in the shard, except those that `earlier` has a result for on unchanged inputs.
/// Calls `grown` as each case ends. Throws `InputError` if a file cannot be read or there are too many cases.
Sweep run_sweep(const SweepRequest& request, const Sweep& earlier,
                const std::function<void(const Sweep&)>& grown);

}  // namespace stripesim
