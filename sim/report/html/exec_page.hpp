#pragma once

#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/observe/launch.hpp"
#include "sim/report/html/markup.hpp"
#include "sim/report/json/summary.hpp"
#include "sim/report/launch_row.hpp"

namespace stripesim {

struct ExecSummary {
    std::string title;
    ChipSummary chip;
    double ns = 0;
    std::vector<LaunchRow> launches;
    std::vector<Finding> findings;
};

/// What `exec --report` writes. Its figures are drawn launch by launch, since few launches can be kept whole.
class ExecPage {
public:
    /// The launch must have its waits.
    void add(std::size_t index, Launch launch);
    std::string text(const ExecSummary& summary) const;

private:
    /// By the launch's cycles, and then its index.
    std::map<std::pair<Cycle, std::size_t>, Html> sketches_;
    /// The slowest first, each after its index.
    std::list<std::pair<std::size_t, Launch>> slowest_;
};

}  // namespace stripesim
