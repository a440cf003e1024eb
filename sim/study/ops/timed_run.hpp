#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/observe/op.hpp"

namespace stripesim {

struct TimedLaunch {
    std::string name;
    PythonOp op;
    double ns = 0;
    std::string bottleneck;
};

/// As much of a result of `exec` as two are compared by. That of `run` or `replay` has one launch.
struct TimedRun {
    std::string file;
    std::string chip;
    bool is_program = false;
    /// It has `[measure]`, which fixes its time.
    bool is_steady_rate = false;
    double ns = 0;
    std::vector<TimedLaunch> launches;
    int errors = 0;
};

/// Nothing if the file holds no such result. It is never in memory whole, since a model's can be gigabytes.
std::optional<TimedRun> read_timed_run(const std::string& file);

}  // namespace stripesim
