#include "sim/observe/analysis/bottleneck.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/observe/analysis/blame.hpp"
#include "sim/observe/analysis/camping.hpp"
#include "sim/observe/analysis/explain.hpp"
#include "sim/observe/analysis/slicer.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A slice lasts for several round trips, so that a kernel's own rhythm is not taken for phases.
constexpr Cycle least_slice_cycles = 1500;
constexpr Cycle most_slices = 16;
/// With DRAM's pins this full, no order of banks can gain much.
constexpr double full_dram_share = 0.8;

/// Slices in a row that have the same limit.
struct Stretch {
    CycleSpan span;
    BlameShares shares;
    /// One of them, in which that limit is sure to be among the suspects.
    CycleSpan sample;
};

class PhaseFinder {
public:
    explicit PhaseFinder(const Launch& launch)
        : launch_(launch), slicer_(launch), usual_(find_blame(launch, launch).resource) {}

    std::vector<Stretch> stretches() {
        const CycleSpan all = launch_.load_span();
        const Cycle slices = std::clamp<Cycle>(all.length() / least_slice_cycles, 1, most_slices);
        const auto edge = [&](Cycle k) { return all.start + all.length() * k / slices; };
        std::vector<Stretch> found;
        for (Cycle k = 0; k < slices; ++k) {
            const CycleSpan slice{edge(k), edge(k + 1)};
            const BlameShares shares = find_blame(slicer_.view(slice), launch_, usual_).shares;
            if (found.empty() || found.back().shares.greatest() != shares.greatest())
                found.push_back({slice, {}, slice});
            found.back().span.end = slice.end;
            found.back().shares += shares;
        }
        return found;
    }

    std::optional<Bottleneck> limit_within(CycleSpan span, BottleneckKind kind) {
        const Launch& view = slicer_.view(span);
        return put_in_words(kind, find_blame(view, launch_, usual_), view, launch_);
    }

private:
    const Launch& launch_;
    Slicer slicer_;
    std::optional<Resource> usual_;
};

Cycle length_of(const Phase& phase) { return phase.end - phase.start; }

/// In the words of that kind's longest phase. A kind can also come second in every phase, and first in all.
Bottleneck overall_limit(BottleneckKind kind, const Launch& launch, PhaseFinder& finder) {
    std::vector<Phase> own = launch.phases;
    std::erase_if(own, [&](const Phase& phase) { return phase.bottleneck.kind != kind; });
    if (own.empty()) {
        return finder.limit_within(launch.load_span(), kind)
            .value_or(std::ranges::max(launch.phases, {}, length_of).bottleneck);
    }
    Bottleneck found = std::ranges::max(own, {}, length_of).bottleneck;
    if (launch.phases.size() == 1) return found;
    Cycle cycles = 0;
    for (const Phase& phase : own) cycles += length_of(phase);
    found.evidence +=
        fmt::format("{}This kind of limit holds for {} of the run.", found.evidence.empty() ? "" : " ",
                    percent(load_of(launch, static_cast<double>(cycles))));
    return found;
}

/// Cores in step do no harm unless their transfers queue for a good part of the run, or if all the banks are
/// full anyway.
bool can_be_camping(const Launch& launch) {
    using enum BottleneckKind;
    if (launch.bottleneck.kind == issue || launch.bottleneck.kind == compute) return false;
    Cycle queueing = 0;
    for (const Phase& phase : launch.phases) {
        const BottleneckKind kind = phase.bottleneck.kind;
        if (kind != issue && kind != compute && kind != latency) queueing += length_of(phase);
    }
    if (4 * queueing < launch.load_span().length()) return false;
    double busy = 0;
    for (const ChannelLoad& channel : launch.loads.channels) busy += load_of(launch, channel.busy_cycles);
    return busy < full_dram_share * static_cast<double>(launch.loads.channels.size());
}

}  // namespace

std::string_view name_of(BottleneckKind kind) {
    constexpr std::array names{"endpoint", "link", "channel", "request-rate", "issue", "latency", "compute"};
    return names.at(static_cast<std::size_t>(kind));
}

void find_bottlenecks(Launch& launch) {
    launch.phases.clear();
    if (launch.riscs.empty()) {
        launch.bottleneck = {BottleneckKind::issue, "nowhere", 0, "No kernel ran.", ""};
        return;
    }
    PhaseFinder finder(launch);
    BlameShares shares;
    for (const Stretch& stretch : finder.stretches()) {
        const BottleneckKind kind = stretch.shares.greatest();
        auto limit = finder.limit_within(stretch.span, kind);
        if (!limit) limit = finder.limit_within(stretch.sample, kind);
        launch.phases.push_back({stretch.span.start, stretch.span.end, limit.value()});
        shares += stretch.shares;
    }
    launch.bottleneck = overall_limit(shares.greatest(), launch, finder);
    launch.camping = can_be_camping(launch) ? find_camping(launch) : std::nullopt;
    if (launch.camping) add_camping(launch.bottleneck, *launch.camping, launch);
    if (!launch.window && launch.has_errors() && !std::ranges::all_of(launch.riscs, &RiscResult::returned)) {
        launch.bottleneck.advice =
            "The run stopped on an error, so these figures cover only its start: fix that first.";
    }
}

}  // namespace stripesim
