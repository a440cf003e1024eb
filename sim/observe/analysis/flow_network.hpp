#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace stripesim {

/// Pipes of a limited rate between numbered junctions.
class FlowNetwork {
public:
    /// Returns the first of so many new junctions.
    std::size_t add_junctions(std::size_t count = 1) { return std::exchange(junctions_, junctions_ + count); }
    void add_pipe(std::size_t from, std::size_t to, double gbps);

    /// To a millionth of a GB/s.
    double max_flow(std::size_t source, std::size_t sink) const;

private:
    std::size_t junctions_ = 0;
    /// Each pipe, and then its reverse.
    std::vector<std::pair<std::size_t, std::size_t>> ends_;
    std::vector<std::int64_t> capacities_;
};

}  // namespace stripesim
