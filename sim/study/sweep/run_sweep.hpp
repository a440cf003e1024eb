#pragma once

#include <functional>

#include "sim/study/pool.hpp"
#include "sim/study/sweep/sweep.hpp"

namespace stripesim {

/// Every `count`-th case of a sweep, from the `number`-th. Both count from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

/// Reads `K/N`. Throws `InputError`.
Shard parse_shard(const std::string& text);

enum class SpreadChoice { none, leaders, all };

struct SweepRequest {
    static constexpr std::size_t most_cases = 10'000;

    std::vector<std::string> files;
    Settings settings;
    /// The choices of each `--vary`.
    std::vector<Settings> alternatives;
    std::vector<std::string> metrics;
    Shard shard;
    RankBy rank = RankBy::gbps;
    SpreadChoice spread = SpreadChoice::leaders;
    Method method;
    PoolOptions pool;
};

struct SweepListener {
    /// Called before the first case runs.
    std::function<void()> inputs_known;
    /// Called as each case ends.
    std::function<void(const Sweep&)> grown;
};

/// Runs every combination in the shard, on the inputs as they are at the start, except those that `earlier`
/// has a result for on the same inputs. Its other results are kept too. Throws `InputError` if a file cannot
/// be read, there are too many cases, or one of those other results would be lost.
Sweep run_sweep(const SweepRequest& request, const Sweep& earlier, const SweepListener& listener);

}  // namespace stripesim
