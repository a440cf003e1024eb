#include "models/memory/overlay.hpp"

#include <array>
#include <initializer_list>
#include <utility>

#include "models/support/archive.hpp"

namespace stripesim {

/// Registers are numbered in words. The names are those after STREAM_ in tt-metal.
struct StreamLayout {
    /// The bits that each register keeps of what is stored; none if it is not a plain one.
    std::array<std::uint8_t, Overlay::stream_bytes / 4> widths{};
    std::uint32_t remote_dest_buf_size = 0;
    std::uint32_t space_available = 0;
    std::uint32_t space_available_update = 0;
};

namespace {

constexpr std::uint8_t address_bits = 17;

constexpr auto widths_of(std::initializer_list<std::pair<std::size_t, std::uint8_t>> registers) {
    decltype(StreamLayout::widths) widths{};
    for (const auto& [index, bits] : registers) widths[index] = bits;
    return widths;
}

constexpr std::uint32_t index_in_stream(std::uint32_t offset) { return offset % Overlay::stream_bytes / 4; }

constexpr std::uint32_t low_bits(std::uint32_t value, unsigned bits) { return value & ((1U << bits) - 1); }

}  // namespace

// Left out are the registers that act on a stream, and those that a store to one of these would change or
// offset: the read and write pointers, and the bases of the phase and of its configuration.
const StreamLayout wormhole_streams{
    .widths = widths_of({
        {0, 24},             // REMOTE_SRC
        {1, 20},             // REMOTE_SRC_PHASE
        {2, 18},             // REMOTE_DEST
        {3, address_bits},   // REMOTE_DEST_BUF_START: a CB's pages acked
        {4, address_bits},   // REMOTE_DEST_BUF_SIZE: a CB's pages received
        {6, address_bits},   // BUF_START
        {7, address_bits},   // BUF_SIZE
        {8, address_bits},   // MSG_INFO_PTR
        {9, address_bits},   // REMOTE_DEST_MSG_INFO_WR_PTR
        {10, 24},            // MISC_CFG
        {11, 20},            // CURR_PHASE
        {12, address_bits},  // PHASE_AUTO_CFG_PTR: the sync register
        {26, address_bits},  // MSG_INFO_WR_PTR
        {248, 24},           // SCRATCH_0 to SCRATCH_5
        {249, 24},
        {250, 24},
        {251, 24},
        {252, 24},
        {253, 24},
    }),
    .remote_dest_buf_size = 4,
    .space_available = 64,
    .space_available_update = 34,
};

// The same registers. Their widths are taken to be Wormhole's.
const StreamLayout blackhole_streams{
    .widths = widths_of({
        {4, 24},             // REMOTE_SRC
        {5, 20},             // REMOTE_SRC_PHASE
        {7, 18},             // REMOTE_DEST
        {8, address_bits},   // REMOTE_DEST_BUF_START
        {10, address_bits},  // REMOTE_DEST_BUF_SIZE
        {13, address_bits},  // REMOTE_DEST_MSG_INFO_WR_PTR
        {17, address_bits},  // BUF_START
        {18, address_bits},  // BUF_SIZE
        {22, address_bits},  // MSG_INFO_PTR
        {23, address_bits},  // MSG_INFO_WR_PTR
        {29, 20},            // CURR_PHASE
        {31, address_bits},  // PHASE_AUTO_CFG_PTR
        {36, 24},            // SCRATCH_0 to SCRATCH_5
        {37, 24},
        {38, 24},
        {39, 24},
        {40, 24},
        {41, 24},
    }),
    .remote_dest_buf_size = 10,
    .space_available = 297,
    .space_available_update = 270,
};

std::optional<std::uint32_t> Overlay::load(std::uint32_t offset) const {
    const std::uint32_t index = index_in_stream(offset);
    if (index == layout_.space_available) {
        space_was_read_ = true;
    } else if (!can_store(offset)) {
        return std::nullopt;
    }
    return word(offset, index);
}

bool Overlay::can_store(std::uint32_t offset) const {
    const std::uint32_t index = index_in_stream(offset);
    return layout_.widths[index] != 0 || index == layout_.space_available_update;
}

std::optional<std::uint32_t> Overlay::store(std::uint32_t offset, std::uint32_t value) {
    const std::uint32_t index = index_in_stream(offset);
    word(offset, index) = low_bits(value, layout_.widths[index]);
    std::uint32_t& space = word(offset, layout_.space_available);
    if (index == layout_.remote_dest_buf_size) {
        space = low_bits(value, address_bits);
    } else if (index == layout_.space_available_update && low_bits(value, 6) == 0) {
        // The low bits choose a destination of a multicast stream. Only the first one's count can be loaded.
        space = low_bits(space + (value >> 6U), address_bits);
    } else {
        return std::nullopt;
    }
    if (!space_was_read_) return std::nullopt;
    return offset - 4 * index + 4 * layout_.space_available;
}

void Overlay::carry(Archive& archive) {
    archive(space_was_read_);
    for (std::uint32_t index = 0; index < layout_.widths.size(); ++index) {
        if (layout_.widths[index] == 0 && index != layout_.space_available) continue;
        archive.bytes({reinterpret_cast<std::uint8_t*>(&word(0, index)), streams * sizeof(std::uint32_t)});
    }
}

}  // namespace stripesim
