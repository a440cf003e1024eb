#pragma once

#include <functional>
#include <vector>

#include "models/niu/transfer.hpp"

namespace stripesim {

struct Progress {
    Cycle cycle = 0;
    int riscs = 0;
    int riscs_returned = 0;
};

/// What to find out about a launch. None of it changes a time.
struct WatchOptions {
    /// Without the checker, only hangs and impossible accesses are found.
    bool check = true;
    /// Keeps each wait, zone and transfer, and not only their totals.
    bool timelines = false;
    /// Called every few thousand simulated cycles, which can be thousands of times a second.
    std::function<void(const Progress&)> progress;
    std::vector<TransferObserver*> observers;
};

}  // namespace stripesim
