#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Listens to a chip and gathers the traffic of a launch.
class TrafficRecorder : public TransferObserver {
public:
    /// A timeline keeps no more transfers than this.
    static constexpr std::size_t most_transfers = 2'000'000;

    /// The record counts its cycles from `origin`.
    TrafficRecorder(std::optional<CycleSpan> window, bool timelines, Cycle origin = 0);

    void issued(const Transfer& transfer) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;
    void completed(const Transfer& transfer, Cycle now) override;

    /// Hands over `launch.traffic`, and the bytes of each of `launch.riscs`, which must be listed already.
    void finish(Launch& launch);

private:
    struct Moved {
        std::uint64_t read = 0;
        std::uint64_t written = 0;
        /// The tile and address of its first writes, and of its first reads.
        std::array<std::vector<std::pair<NocCoord, std::uint64_t>>, 2> targets;
    };
    using FlowKey = std::tuple<NocCoord, Processor, int, TransferKind, NocCoord, std::optional<Rectangle>>;

    void count_arrival(std::uint32_t bytes, Cycle now);

    std::optional<CycleSpan> window_;
    bool timelines_;
    Cycle origin_;
    Traffic traffic_;
    std::map<std::pair<NocCoord, Processor>, Moved> moved_;
    std::map<FlowKey, std::pair<Flow, FlowSeries>> flows_;
    /// The same entries, by keys that are quicker to find.
    std::unordered_map<std::uint64_t, Moved*> quick_moved_;
    std::unordered_map<std::uint64_t, std::pair<Flow, FlowSeries>*> quick_flows_;
};

}  // namespace stripesim
