#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/report/table.hpp"
#include "tests/benchmark/timed_process.hpp"

namespace stripesim::benchmark {

/// The fastest run so far of everything that is measured. A machine's speed drifts, so everything is measured
/// once in each of several rounds, and a ratio's two sides get the same chances.
class Records {
public:
    /// Ratios are those of the first program.
    explicit Records(Arguments programs);

    /// Empties the tables, and keeps the records.
    void start_round();

    /// Adds a row with the commands' mean time and highest memory.
    Cost measure(const std::string& name, const std::vector<Arguments>& commands);
    double seconds_in_process(const std::string& name, const std::function<void()>& work);
    void ratio(const char* name, double value, const char* target);

    std::string text() const { return table_text(costs_) + '\n' + table_text(ratios_); }

private:
    struct Work {
        double flit_hops = 0;
        double instructions = 0;
    };

    const Work& work_of(const Arguments& command);
    Cost fastest(const std::string& program, const Arguments& command);

    Arguments programs_;
    std::map<Arguments, Work> work_;
    std::map<Arguments, Cost> processes_;
    std::map<std::string, double> in_process_;
    Table costs_{{{"Benchmark"}}};
    Table ratios_{{{"Ratio"}, {"measured", true}, {"target"}}};
};

}  // namespace stripesim::benchmark
