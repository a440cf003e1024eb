#include "sim/observe/checker/rising_counters.hpp"

#include <algorithm>

namespace stripesim {
namespace {

/// A kernel that sends more single words than this, or one to more places, is moving data.
constexpr std::size_t most_counters = 4096;
constexpr std::size_t most_copies = 256;

}  // namespace

void RisingCounters::blame(const Copy& copy) {
    if (copy.store)
        report_.too_early(context_.map.space_of(copy.write.site.risc->tile), copy.write, *copy.store);
}

void RisingCounters::sent(const Use& write) {
    const LaunchedRisc& risc = *write.site.risc;
    if (write.bytes() > abi::semaphore_stride) last_data_[risc.id] = write.id;
    const std::pair key{risc.tile, write.begin};
    if (write.bytes() != 4 || write.begin % 4 != 0 ||
        (counters_.size() == most_counters && !counters_.contains(key)))
        return;
    Counter& counter = counters_[key];
    counter.value = context_.peek(risc.tile, static_cast<std::uint32_t>(write.begin));
    const auto earlier = std::ranges::find_if(counter.copies, [&](const Copy& copy) {
        return copy.write.remote == write.remote && copy.write.other_end == write.other_end;
    });
    if (earlier == counter.copies.end()) {
        if (counter.copies.size() < most_copies) counter.copies.push_back({write, {}});
        return;
    }
    if (last_data_[risc.id] > earlier->write.id) blame(*earlier);
    *earlier = {write, {}};
}

bool RisingCounters::excuses(const Use& write, const Use& store) {
    const NocCoord tile = write.site.risc->tile;
    const auto found = counters_.find({tile, write.begin});
    if (write.bytes() != 4 || found == counters_.end()) return false;
    Counter& counter = found->second;
    const std::uint32_t value = context_.peek(tile, static_cast<std::uint32_t>(write.begin));
    if (value == counter.value) return true;
    if (value < counter.value || store.site.risc != write.site.risc || counter.copies.size() == most_copies)
        return false;
    counter.value = value;
    for (Copy& copy : counter.copies) {
        if (!context_.ordering.has_ended(copy.write, context_.ordering.clock(*store.site.risc)))
            copy.store = store;
    }
    return true;
}

void RisingCounters::finish() {
    for (const auto& [word, counter] : counters_) {
        for (const Copy& copy : counter.copies) blame(copy);
    }
}

}  // namespace stripesim
