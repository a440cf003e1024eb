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

std::vector<Stretch> find_stretches(const Launch& launch, Slicer& slicer) {
    const CycleSpan all = launch.load_span();
    const Cycle slices = std::clamp<Cycle>(all.length() / least_slice_cycles, 1, most_slices);
    std::vector<Stretch> stretches;
    for (Cycle k = 0; k < slices; ++k) {
        const CycleSpan slice{all.start + all.length() * k / slices,
                              all.start + all.length() * (k + 1) / slices};
        const BlameShares shares = find_blame(slicer.view(slice), launch).shares;
        if (stretches.empty() || stretches.back().shares.greatest() != shares.greatest())
            stretches.push_back({slice, {}, slice});
        stretches.back().span.end = slice.end;
        stretches.back().shares += shares;
    }
    return stretches;
}

std::optional<Bottleneck> limit_within(CycleSpan span, BottleneckKind kind, const Launch& launch,
                                       Slicer& slicer) {
    const Launch& view = slicer.view(span);
    return put_in_words(kind, find_blame(view, launch), view, launch);
}

/// The kind that takes most of the blame, in the words of its longest phase unless it is the only one.
Bottleneck overall_limit(BottleneckKind kind, const Launch& launch, Slicer& slicer) {
    const Phase* longest = nullptr;
    Cycle cycles = 0;
    for (const Phase& phase : launch.phases) {
        if (phase.bottleneck.kind != kind) continue;
        cycles += phase.end - phase.start;
        if (longest == nullptr || phase.end - phase.start > longest->end - longest->start) longest = &phase;
    }
    if (longest == nullptr) {
        const auto length = [](const Phase& phase) { return phase.end - phase.start; };
        return limit_within(launch.load_span(), kind, launch, slicer)
            .value_or(std::ranges::max(launch.phases, {}, length).bottleneck);
    }
    Bottleneck found = longest->bottleneck;
    if (launch.phases.size() == 1) return found;
    found.evidence +=
        fmt::format("{}This kind of limit holds for {} of the run.", found.evidence.empty() ? "" : " ",
                    percent(load_of(launch, static_cast<double>(cycles))));
    return found;
}

/// Cores in step do no harm while something off the NoC sets their pace, or all the banks are full anyway.
bool can_be_camping(const Launch& launch) {
    const BottleneckKind kind = launch.bottleneck.kind;
    if (kind == BottleneckKind::issue || kind == BottleneckKind::compute || kind == BottleneckKind::latency)
        return false;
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
    Slicer slicer(launch);
    BlameShares shares;
    for (const Stretch& stretch : find_stretches(launch, slicer)) {
        const BottleneckKind kind = stretch.shares.greatest();
        auto limit = limit_within(stretch.span, kind, launch, slicer);
        if (!limit) limit = limit_within(stretch.sample, kind, launch, slicer);
        launch.phases.push_back({stretch.span.start, stretch.span.end, limit.value()});
        shares += stretch.shares;
    }
    launch.bottleneck = overall_limit(shares.greatest(), launch, slicer);
    launch.camping = can_be_camping(launch) ? find_camping(launch) : std::nullopt;
    if (launch.camping) add_camping(launch.bottleneck, *launch.camping, launch);
    if (!launch.window && launch.has_errors() && !std::ranges::all_of(launch.riscs, &RiscResult::returned)) {
        launch.bottleneck.advice =
            "The run stopped on an error, so these figures cover only its start: fix that first.";
    }
}

}  // namespace stripesim
