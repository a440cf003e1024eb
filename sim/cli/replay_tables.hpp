#pragma once

#include "sim/observe/launch.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {

/// A prediction beside what the card recorded.
struct ReplayedTrace {
    ReplayedTrace(const Trace& trace, const Launch& launch);

    double error() const;

    std::string file;
    Cycle recorded;
    Cycle predicted;
    std::string bottleneck;
};

/// In a what-if, the difference is the answer and not an error.
std::string replay_text(const ReplayedTrace& replayed, bool what_if);
std::string replays_text(const std::vector<ReplayedTrace>& replayed, const std::filesystem::path& folder);

}  // namespace stripesim
