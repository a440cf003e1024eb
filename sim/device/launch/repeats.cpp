#include "sim/device/launch/repeats.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/observe/analysis/resources.hpp"
#include "sim/support/system/digest.hpp"

namespace stripesim {
namespace {

/// Each of tt-metal's buffers in DRAM starts on a multiple of this.
constexpr std::uint32_t buffer_alignment = 32;
/// Kernels choose their way of copying by an address's place within this.
constexpr std::uint32_t widest_alignment = 64;
/// With a DRAM channel busier than this, the places of buffers have changed a launch's time by 5%.
constexpr double most_load_to_move = 0.3;

template <class Word>
std::string digest_of_words(const std::vector<Word>& words) {
    return digest({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)});
}

}  // namespace

std::optional<std::size_t> Repeats::begin(std::vector<NocCoord> tiles, const PythonOp& op,
                                          const std::vector<Allocation>& allocations) {
    tiles_ = std::move(tiles);
    dram_buffers_.clear();
    std::vector<std::uint64_t> outline;
    for (const NocCoord tile : tiles_) {
        outline.push_back(chip_.floor_plan().index(tile));
        for (const AddressRange range : kernel_area_.written(tile)) outline.push_back(range.size);
    }
    for (const Allocation& buffer : allocations) {
        if (buffer.in_dram) {
            dram_buffers_.emplace(buffer.address, buffer);
        } else {
            outline.insert(outline.end(), {buffer.address, buffer.bytes, buffer.page_bytes, buffer.shards});
        }
    }
    outline_ = digest_of_words(outline) + op.name;

    if (const auto known = families_.find(outline_); known != families_.end()) {
        for (const Family& family : known->second) {
            const auto same =
                family.launches.find(digest_of(family, [this](NocCoord tile) { return chip_.l1(tile); }));
            if (same != family.launches.end()) return same->second;
        }
    }
    watch_.emplace(chip_, tiles_);
    return std::nullopt;
}

void Repeats::remember(std::size_t index, const Launch& launch) {
    const auto words = watch_ ? watch_->steering_words(kernel_area_) : std::nullopt;
    if (!words) return;
    const bool is_light = std::ranges::all_of(launch.loads.channels, [&](const ChannelLoad& channel) {
        return load_of(launch, channel.busy_cycles) <= most_load_to_move;
    });
    std::vector<Family>& families = families_[outline_];
    auto family = std::ranges::find_if(families, [&](const Family& each) {
        return each.words == *words && each.buffers_may_move == is_light;
    });
    if (family == families.end()) family = families.insert(family, {*words, is_light, {}});
    family->launches.emplace(digest_of(*family, [this](NocCoord tile) { return watch_->l1_at_start(tile); }),
                             index);
}

/// With a word that is the address of a buffer in DRAM, that buffer's size and pages count too. If it may
/// move, its order of mention counts in place of the address.
std::string Repeats::digest_of(const Family& family, const L1Of& l1_of) const {
    std::vector<std::uint32_t> values;
    for (const NocCoord tile : tiles_) {
        const auto l1 = l1_of(tile);
        for (const AddressRange range : family.words) {
            values.resize(values.size() + range.size / 4);
            std::memcpy(&values[values.size() - range.size / 4], &l1[range.address], range.size);
        }
    }
    std::vector<std::uint64_t> mentions;
    std::map<std::uint32_t, std::uint32_t> order;
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (values[at] == 0 || values[at] % buffer_alignment != 0) continue;
        const auto found = dram_buffers_.find(values[at]);
        if (found == dram_buffers_.end()) continue;
        const auto& [address, buffer] = *found;
        if (family.buffers_may_move) values[at] = order.emplace(address, order.size()).first->second;
        mentions.insert(mentions.end(),
                        {at, address % widest_alignment, buffer.bytes, buffer.page_bytes, buffer.shards});
    }
    return digest_of_words(values) + digest_of_words(mentions);
}

}  // namespace stripesim
