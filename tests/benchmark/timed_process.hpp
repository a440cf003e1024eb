#pragma once

#include <string>
#include <vector>

namespace stripesim::benchmark {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

struct Cost {
    double seconds = 0;
    double peak_mib = 0;
};

/// Runs a program with its output thrown away. Throws if it does not exit with 0.
Cost time_process(const std::string& program, Arguments arguments);

}  // namespace stripesim::benchmark
