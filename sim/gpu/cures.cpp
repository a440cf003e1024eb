#include "sim/gpu/cures.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "models/gpu/tma.hpp"
#include "sim/gpu/diagnosis.hpp"
#include "sim/gpu/read_values.hpp"

namespace stripesim {
namespace {

using Layouts = std::vector<gpu::Layout>;
using StreamGroup = std::vector<std::size_t>;

constexpr std::size_t sampled_shared_accesses = 1 << 11;
constexpr std::size_t sampled_global_accesses = 1 << 15;
/// Times of global memory that differ by less than this count as the same.
constexpr double same_time_ratio = 1.05;
constexpr std::uint64_t most_padding_requests = 16;
constexpr std::size_t most_row_guesses = 2;

std::vector<StreamGroup> overlapping_streams(const std::vector<gpu::Stream>& streams) {
    std::vector<std::tuple<gpu::Memory, std::uint64_t, std::uint64_t, std::size_t>> spans;
    for (std::size_t i = 0; i < streams.size(); ++i) {
        std::vector<std::uint64_t> addresses = streams[i].addresses;
        std::erase(addresses, gpu::idle_lane);
        if (addresses.empty()) continue;
        spans.emplace_back(streams[i].memory, std::ranges::min(addresses), std::ranges::max(addresses), i);
    }
    std::ranges::sort(spans);
    std::vector<StreamGroup> groups;
    std::pair<gpu::Memory, std::uint64_t> reach;
    for (const auto& [memory, first, last, index] : spans) {
        if (groups.empty() || std::pair(memory, first) > reach) groups.emplace_back();
        reach = std::max(reach, {memory, last});
        groups.back().push_back(index);
    }
    for (StreamGroup& group : groups) std::ranges::sort(group);
    return groups;
}

/// Tries layouts on the first steps of one array's streams.
class LayoutSearch {
public:
    LayoutSearch(const GpuRun& run, const StreamGroup& group)
        : spec_(run.chip.spec), shared_(run.workload.streams[group.front()].memory == gpu::Memory::shared) {
        for (const std::size_t index : group) {
            gpu::Stream& stream = sample_.streams.emplace_back(run.workload.streams[index]);
            const std::size_t most = shared_ ? sampled_shared_accesses : sampled_global_accesses;
            stream.addresses.resize(std::min(stream.steps(), most / stream.lanes) * stream.lanes);
            widest_ = std::max(widest_, static_cast<std::uint64_t>(stream.bytes));
        }
    }

    /// Nothing if the array has no conflict.
    std::optional<Layouts> cures() const {
        const gpu::Counts counts = gpu::run_workload(spec_, sample_);
        if (shared_ ? counts.conflicts().degree <= 1 : !camps(counts)) return std::nullopt;
        const auto padding = simplest_best(paddings(), cost_of(counts));
        const auto swizzle = simplest_best(swizzles(), cost_of(counts));
        Layouts found;
        if (padding) found.push_back(padding->layout);
        if (swizzle) found.push_back(swizzle->layout);
        if (padding && swizzle) {
            const bool preferred = beats(swizzle->cost, padding->cost) ||
                                   (by_tma(swizzle->layout) && !beats(padding->cost, swizzle->cost));
            if (preferred) std::swap(found[0], found[1]);
        }
        return found;
    }

    /// TMA gives each row of a box a whole span, so the array's rows must be whole spans.
    bool by_tma(const gpu::Layout& layout) const {
        if (!shared_ || !spec_.tma || layout.padding > 0) return false;
        const auto found = gpu::find_tma_mode(*spec_.tma, layout.swizzle);
        const auto* mode = std::get_if<gpu::TmaMode>(&found);
        const std::vector<std::uint64_t> rows = row_guesses();
        return mode != nullptr && (rows.empty() || mode->span_bytes == 0 ||
                                   rows.front() % static_cast<std::uint64_t>(mode->span_bytes) == 0);
    }

private:
    struct Trial {
        gpu::Layout layout;
        double cost = 0;
    };

    /// Whether the channels, together, are held for much longer than an even spread would hold them.
    static bool camps(const gpu::Counts& counts) {
        return channel_imbalance(counts) > most_even_imbalance ||
               std::ranges::any_of(counts.timing.channels, [](const gpu::ChannelLoad& channel) {
                   return channel.busy_cycles > most_even_imbalance * channel.transfer_cycles;
               });
    }

    double cost_of(const gpu::Counts& counts) const {
        return shared_ ? static_cast<double>(counts.conflicts().wavefronts) : counts.timing.cycles;
    }

    bool beats(double cost, double other) const { return cost * (shared_ ? 1 : same_time_ratio) < other; }

    /// The first of the layouts that none beats, if it beats `present`.
    std::optional<Trial> simplest_best(const Layouts& layouts, double present) const {
        gpu::Workload workload = sample_;
        std::vector<Trial> trials;
        double least = present;
        for (const gpu::Layout& layout : layouts) {
            for (gpu::Stream& stream : workload.streams) stream.layout = layout;
            const gpu::Counts counts = gpu::run_workload(spec_, workload);
            trials.push_back({layout, cost_of(counts)});
            least = std::min(least, trials.back().cost);
            if (shared_ && counts.conflicts().degree == 1) break;
        }
        const auto best =
            std::ranges::find_if(trials, [&](const Trial& trial) { return !beats(least, trial.cost); });
        return best != trials.end() && beats(best->cost, present) ? std::optional(*best) : std::nullopt;
    }

    /// The `row_bytes` of a stream, or else the commonest gaps from lane to lane, and then from step to step.
    std::vector<std::uint64_t> row_guesses() const {
        std::map<std::uint64_t, std::size_t> gaps;
        for (const gpu::Stream& stream : sample_.streams) {
            if (stream.layout.row_bytes > 1) return {stream.layout.row_bytes};
            const std::vector<std::uint64_t>& addresses = stream.addresses;
            // Lanes that follow one another in memory share a row, so a gap is from the first of them.
            for (std::size_t run = 0, i = 1; i < addresses.size(); ++i) {
                const bool new_step = i % stream.lanes == 0;
                if (!new_step && addresses[i] - addresses[i - 1] == static_cast<std::uint64_t>(stream.bytes))
                    continue;
                const auto [low, high] =
                    std::minmax(addresses[i], addresses[new_step ? i - stream.lanes : run]);
                if (high != gpu::idle_lane && high - low > widest_ && (high - low) % widest_ == 0)
                    ++gaps[high - low];
                run = i;
            }
        }
        std::vector<std::uint64_t> rows;
        while (!gaps.empty() && rows.size() < most_row_guesses) {
            rows.push_back(
                gaps.extract(std::ranges::max_element(gaps, {}, [](const auto& gap) { return gap.second; }))
                    .key());
        }
        return rows;
    }

    /// From the smallest, and all keeping each access aligned.
    Layouts paddings() const {
        const auto request = static_cast<std::uint64_t>(spec_.global.request_bytes);
        const auto bank_cycle = static_cast<std::uint64_t>(spec_.shared.banks) *
                                static_cast<std::uint64_t>(spec_.shared.bank_bytes);
        const std::uint64_t most = shared_ ? bank_cycle : most_padding_requests * request;
        const std::vector<std::uint64_t> rows = row_guesses();
        Layouts layouts;
        for (std::uint64_t padding = widest_; padding <= most;
             padding += shared_ ? widest_ : std::min(padding, request)) {
            for (const std::uint64_t row : rows) layouts.push_back({row, padding, {}});
        }
        return layouts;
    }

    /// TMA's first, from the widest, which takes the fewest boxes. Global memory has none: its map is the
    /// hardware's swizzle.
    Layouts swizzles() const {
        if (!shared_) return {};
        const int base =
            std::countr_zero(std::max(widest_, static_cast<std::uint64_t>(spec_.shared.bank_bytes)));
        Layouts layouts;
        for (const gpu::TmaMode& mode : spec_.tma ? spec_.tma->modes : std::vector<gpu::TmaMode>{}) {
            if (mode.swizzle.base >= base && by_tma({.swizzle = mode.swizzle}))
                layouts.insert(layouts.begin(), {.swizzle = mode.swizzle});
        }
        for (int bits = 1; (1 << bits) <= spec_.shared.banks; ++bits) {
            for (int shift = bits; std::uint64_t{1} << (base + shift) < spec_.shared.bytes &&
                                   base + shift + bits <= gpu::address_bits;
                 ++shift) {
                layouts.push_back({.swizzle = {bits, base, shift}});
            }
        }
        return layouts;
    }

    const gpu::GpuSpec& spec_;
    bool shared_;
    gpu::Workload sample_;
    /// The largest access.
    std::uint64_t widest_ = 1;
};

Settings layout_settings(const GpuRun& run, const StreamGroup& group, const gpu::Layout& layout) {
    Settings settings;
    for (const std::size_t index : group) {
        const gpu::Layout& present = run.workload.streams[index].layout;
        const auto set = [&](const char* key, const Value& value) {
            settings.push_back({fmt::format("streams.{}.{}", index, key), setting_text(value)});
        };
        if (layout.padding > 0) set("row_bytes", Value::integer(layout.row_bytes));
        if (layout.padding != present.padding) set("padding", Value::integer(layout.padding));
        if (layout.swizzle != present.swizzle) set("swizzle", swizzle_value(layout.swizzle));
    }
    return settings;
}

}  // namespace

std::vector<ConflictedArray> find_cures(const GpuRun& run) {
    std::vector<ConflictedArray> arrays;
    for (const StreamGroup& group : overlapping_streams(run.workload.streams)) {
        const LayoutSearch search(run, group);
        const auto layouts = search.cures();
        if (!layouts) continue;
        ConflictedArray& array = arrays.emplace_back(ConflictedArray{group, {}});
        for (const gpu::Layout& layout : *layouts)
            array.cures.push_back({layout, layout_settings(run, group, layout), search.by_tma(layout)});
    }
    return arrays;
}

}  // namespace stripesim
