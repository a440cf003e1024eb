#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/gpu/diagnosis.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A resource that is busy for less of the run than this does not set its pace.
constexpr double least_limiting_load = 0.5;
/// A channel that moves data for less of its busy time than this is waiting for its banks.
constexpr double least_transfer_share = 0.75;
constexpr double most_tolerable_waste = 0.25;

constexpr const char* tune_advice = "'stripesim tune' looks for a layout that does.";

double wasted_share(const GpuRun& run) {
    const std::uint64_t requests = run.traffic(false).requests + run.traffic(true).requests;
    return static_cast<double>(run.wasted_bytes()) / static_cast<double>(requests) /
           run.chip.spec.global.request_bytes;
}

std::string coalescing_advice(const GpuRun& run) {
    return fmt::format("{} of the bytes moved are wasted: use whole, aligned runs of {} bytes.",
                       percent(wasted_share(run)), run.chip.spec.global.request_bytes);
}

BottleneckSummary channel_limit(const GpuRun& run) {
    const auto& channels = run.counts.timing.channels;
    const auto busiest = std::ranges::max_element(channels, {}, &gpu::ChannelLoad::busy_cycles);
    const std::string where =
        channels.size() == 1 ? "global memory" : fmt::format("channel {}", busiest - channels.begin());
    BottleneckSummary limit{"channel", where, run.share(busiest->busy_cycles), "", ""};
    if (busiest->requests == 0) return limit;

    limit.sentence = fmt::format("{} is {} busy", where, percent(limit.load));
    if (channels.size() > 1) {
        limit.sentence +=
            fmt::format(" with {} of the requests, which reach {} of {} channels",
                        percent(channel_imbalance(run.counts) / static_cast<double>(channels.size())),
                        run.counts.channels_used(), channels.size());
    }
    const auto& banks = busiest->bank_requests;
    const bool uneven_banks = static_cast<double>(std::ranges::max(banks) * banks.size()) >
                              most_even_imbalance * static_cast<double>(busiest->requests);
    if (uneven_banks && busiest->transfer_cycles < least_transfer_share * busiest->busy_cycles) {
        limit.kind = "bank";
        limit.where = fmt::format("bank {} of {}", std::ranges::max_element(banks) - banks.begin(), where);
        limit.sentence +=
            fmt::format("; for {} of that time it waits for rows to open, in {} of its {} banks",
                        percent(1 - busiest->transfer_cycles / busiest->busy_cycles),
                        std::ssize(banks) - std::ranges::count(banks, 0U), banks.size());
    }
    limit.sentence += '.';
    if (limit.kind == "bank" || channel_imbalance(run.counts) > most_even_imbalance) {
        limit.advice = fmt::format("Spread the requests over the channels and banks: {}",
                                   run.workload.streams.empty() ? "change the pitch." : tune_advice);
    } else {
        limit.advice = wasted_share(run) > most_tolerable_waste
                           ? coalescing_advice(run)
                           : "The memory is evenly used, so no layout will be much faster.";
    }
    return limit;
}

BottleneckSummary shared_limit(const GpuRun& run) {
    const double load = run.share(run.counts.timing.shared_port_cycles);
    const gpu::Conflicts all = run.counts.conflicts();
    if (all.degree <= 1) {
        return {"issue", "shared memory", load,
                fmt::format("shared memory is {} busy, with no conflicts.", percent(load)),
                "No layout will be faster: only fewer accesses would be."};
    }
    const auto worst = std::ranges::max_element(run.counts.streams, {}, [](const gpu::StreamCounts& stream) {
        return stream.conflicts.wavefronts - stream.conflicts.phases;
    });
    const gpu::Conflicts& conflicts = worst->conflicts;
    return {"bank", fmt::format("shared memory bank {}", conflicts.bank), load,
            fmt::format("shared memory is {} busy; '{}' asks bank {} for {} words at once, and takes {} "
                        "where {} would do.",
                        percent(load),
                        run.stream_labels[static_cast<std::size_t>(worst - run.counts.streams.begin())].name,
                        conflicts.bank, conflicts.degree,
                        counted(static_cast<long long>(conflicts.wavefronts), "wavefront"),
                        with_commas(static_cast<long long>(conflicts.phases))),
            fmt::format("Spread the lanes over the banks: {}", tune_advice)};
}

BottleneckSummary issue_limit(const GpuRun& run) {
    const double load = run.share(run.counts.timing.global_port_cycles);
    const bool tiles = run.messages() > 0;
    BottleneckSummary limit{
        "issue", "a compute unit", load,
        fmt::format("a compute unit spends {} of the time issuing {}.", percent(load),
                    tiles ? "messages" : "requests"),
        tiles ? "Choose a shape that takes fewer, fuller messages, or split the tile among more subgroups."
              : "Spread the work over more steps, so that more compute units share it."};
    if (run.uses_global_memory() && wasted_share(run) > most_tolerable_waste)
        limit.advice = coalescing_advice(run);
    return limit;
}

}  // namespace

double channel_imbalance(const gpu::Counts& counts) {
    std::uint64_t most = 0;
    std::uint64_t total = 0;
    for (const gpu::ChannelLoad& channel : counts.timing.channels) {
        most = std::max(most, channel.requests);
        total += channel.requests;
    }
    return total == 0
               ? 1
               : static_cast<double>(most * counts.timing.channels.size()) / static_cast<double>(total);
}

BottleneckSummary find_gpu_bottleneck(const GpuRun& run) {
    if (run.counts.timing.cycles == 0) return {"issue", "nowhere", 0, "nothing was moved.", ""};
    const std::array limits{channel_limit(run), shared_limit(run), issue_limit(run)};
    const BottleneckSummary& busiest = *std::ranges::max_element(limits, {}, &BottleneckSummary::load);
    if (busiest.load >= least_limiting_load) return busiest;
    return {"latency", "global memory", 1 - busiest.load,
            fmt::format("the run mostly waits for global memory to answer. After that, {}", busiest.sentence),
            run.workload.streams.empty()
                ? "So little work hides no latency: compare the counts, or add tiles."
                : "So little work hides no latency: compare the counts, or add steps."};
}

}  // namespace stripesim
