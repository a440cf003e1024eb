#pragma once

#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "sim/observe/launch.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

inline constexpr std::string_view not_checked =
    "Only faults and hangs are looked for. Races, missing barriers, misuse of circular buffers and "
    "semaphores, "
    "misalignment, and overruns of buffers or the stack are not.";

/// What is kept of every launch.
struct LaunchRow {
    std::string name;
    double ns = 0;
    long long cores = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    bool finished = false;
    Bottleneck bottleneck;
};

struct ExecSummary {
    std::string title;
    ChipSummary chip;
    double ns = 0;
    std::vector<LaunchRow> launches;
    std::vector<Finding> findings;
    /// The slowest first, each after its index and with its timelines.
    std::list<std::pair<std::size_t, Launch>> slowest;
};

/// What `exec --report` writes.
std::string exec_page(const ExecSummary& summary);

}  // namespace stripesim
