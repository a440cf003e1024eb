#include "models/pcie/tlb_windows.hpp"

#include <array>

namespace stripesim {
namespace {

/// Windows of one size. They follow each other in their BAR, and in the registers.
struct WindowRun {
    Generation generation;
    int bar;
    std::uint64_t count;
    unsigned bits;
};

constexpr std::array<WindowRun, 5> window_runs{{{Generation::wormhole, 0, 156, 20},
                                                {Generation::wormhole, 0, 10, 21},
                                                {Generation::wormhole, 0, 20, 24},
                                                {Generation::blackhole, 0, 202, 21},
                                                {Generation::blackhole, 4, 8, 32}}};

constexpr std::size_t wormhole_windows = 186;
constexpr std::size_t wormhole_window_bytes = 8;
constexpr std::size_t blackhole_windows = 210;
constexpr std::size_t blackhole_window_bytes = 12;
/// Blackhole's first windows each have one more word, after all the others.
constexpr std::size_t strided_windows = 32;
constexpr std::size_t strides_at = blackhole_windows * blackhole_window_bytes;

/// Takes fields from little-endian bytes, one after another.
class FieldCursor {
public:
    explicit FieldCursor(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    std::uint64_t take(unsigned count) {
        std::uint64_t value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++next_) {
            value |= (std::uint64_t{bytes_[next_ / 8]} >> next_ % 8 & 1) << bit;
        }
        return value;
    }
    TranslatedCoord take_coordinates() { return {static_cast<int>(take(6)), static_cast<int>(take(6))}; }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
};

bool skips_tiles(FieldCursor stride) {
    bool skips = false;
    for (int axis = 0; axis < 2; ++axis) {
        const bool keep = stride.take(2) != 0;
        const bool skip = stride.take(2) != 0;
        skips = skips || (keep && skip);
    }
    stride.take(11);  // the corner of the excluded quadrant
    return stride.take(1) != 0 || skips;
}

}  // namespace

TlbWindows::TlbWindows(Generation generation)
    : generation_(generation),
      registers_(generation == Generation::wormhole ? wormhole_windows * wormhole_window_bytes
                                                    : strides_at + strided_windows * 4) {}

std::optional<TlbTarget> TlbWindows::target(int bar, std::uint64_t offset) const {
    std::size_t first = 0;
    for (const WindowRun& run : window_runs) {
        if (run.generation != generation_) continue;
        if (run.bar == bar) {
            if (offset >> run.bits < run.count) return decode(first + (offset >> run.bits), run.bits, offset);
            offset -= run.count << run.bits;
        }
        first += run.count;
    }
    return std::nullopt;
}

TlbTarget TlbWindows::decode(std::size_t window, unsigned window_bits, std::uint64_t offset) const {
    const bool wormhole = generation_ == Generation::wormhole;
    const std::span registers(registers_);
    const std::uint64_t window_bytes = std::uint64_t{1} << window_bits;
    FieldCursor fields(
        registers.subspan(window * (wormhole ? wormhole_window_bytes : blackhole_window_bytes)));

    TlbTarget target;
    target.bytes_left = window_bytes - offset % window_bytes;
    target.address = fields.take((wormhole ? 36 : 64) - window_bits) << window_bits | offset % window_bytes;
    target.end = fields.take_coordinates();
    const TranslatedCoord start = fields.take_coordinates();
    target.noc = static_cast<int>(fields.take(1));
    if (!wormhole) fields.take(1);  // reserved
    if (fields.take(1) == 0) return target;
    target.multicast_start = start;
    target.strided = !wormhole && window < strided_windows &&
                     skips_tiles(FieldCursor(registers.subspan(strides_at + window * 4)));
    return target;
}

}  // namespace stripesim
