#include "models/pcie/outbound_atu.hpp"

namespace stripesim {
namespace {

/// A region's registers, by word. Wormhole lacks those from `control_3` on.
enum AtuWord {
    control_1,
    control_2,
    base_low,
    base_high,
    limit_low,
    target_low,
    target_high,
    control_3,
    limit_high
};

/// An inbound region's registers follow each outbound one's.
constexpr std::uint64_t region_stride = 0x200;
constexpr std::uint32_t region_enabled = 1U << 31;
/// In `control_1`. Without it, the limit shares the base's high word.
constexpr std::uint32_t region_is_large = 1U << 13;

constexpr std::uint64_t joined(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
}

constexpr bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t extent) {
    return offset < extent && size <= extent - offset;
}

}  // namespace

std::uint32_t* OutboundAtu::register_at(std::uint64_t offset) {
    const bool wormhole = generation_ == Generation::wormhole;
    offset -= wormhole ? 0x1200 : 0x1000;
    const std::uint64_t region = offset / region_stride;
    const std::uint64_t word = offset % region_stride / 4;
    if (offset % 4 != 0 || region >= regions_.size() || word > (wormhole ? target_high : limit_high))
        return nullptr;
    return &regions_[region][word];
}

std::optional<std::uint64_t> OutboundAtu::to_host(std::uint64_t address, std::uint64_t size) const {
    if (generation_ == Generation::wormhole) {
        const std::uint64_t offset = address - 0x8'0000'0000;
        return fits(offset, size, 0xFFFE'0000) ? through_regions(offset, size) : std::nullopt;
    }
    // Firmware points four windows straight at the host, and the next four at the iATU.
    constexpr std::uint64_t window_bytes = std::uint64_t{1} << 58;
    const std::uint64_t window = address / window_bytes;
    const std::uint64_t offset = address % window_bytes;
    if (window >= 8 || !fits(offset, size, window_bytes)) return std::nullopt;
    return window < 4 ? offset : through_regions(offset, size);
}

std::optional<std::uint64_t> OutboundAtu::through_regions(std::uint64_t address, std::uint64_t size) const {
    for (const Region& region : regions_) {
        const bool large = generation_ == Generation::blackhole && (region[control_1] & region_is_large) != 0;
        const std::uint64_t base = joined(region[base_high], region[base_low]);
        const std::uint64_t limit = joined(region[large ? limit_high : base_high], region[limit_low]);
        if ((region[control_2] & region_enabled) == 0 || address < base || address > limit) continue;
        if (size > 0 && size - 1 > limit - address) return std::nullopt;
        return joined(region[target_high], region[target_low]) + (address - base);
    }
    return address;
}

}  // namespace stripesim
