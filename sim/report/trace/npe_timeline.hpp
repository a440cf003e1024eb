#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// tt-npe's timeline, version 1.0.0, which ttnn-visualizer plays. Launches are laid end to end.
class NpeTimeline {
public:
    /// That is about 200 MB, which the visualizer still opens.
    static constexpr std::size_t most_transfers = 300'000;

    explicit NpeTimeline(const ChipSpec& chip) : chip_(chip), map_(chip) {}

    /// The launch must have its timelines. Once the timeline is full, this does nothing.
    void append(const Launch& launch, const std::string& name);
    bool is_full() const { return full_; }
    /// What to tell the user if it is.
    std::string warning() const;
    std::string text() const;

private:
    /// What the transfers of one kind between two places have in common.
    struct Path {
        /// Their fields, and those of their one route, as JSON.
        std::string fields;
        std::string route_fields;
        /// The links and NIU ports on the way, as indices of `link_name`.
        std::vector<std::size_t> links;
        bool multicast = false;
    };
    struct Move {
        const Path* path = nullptr;
        CycleSpan span;
        std::uint32_t bytes = 0;
    };
    class Steps;

    const Path& path_of(const Transfer& transfer);
    std::string transfers_text() const;
    std::string zones_text() const;

    ChipSpec chip_;
    ChipMap map_;
    std::map<std::tuple<TransferKind, int, NocCoord, NocCoord, std::optional<Rectangle>>, Path> paths_;
    /// In the order of their start.
    std::vector<Move> moves_;
    std::map<std::pair<NocCoord, Processor>, std::string> zones_;
    Cycle end_ = 0;
    double dram_busy_cycles_ = 0;
    std::string last_name_;
    bool full_ = false;
};

}  // namespace stripesim
