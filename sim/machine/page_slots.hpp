#pragma once

#include "sim/machine/buffer.hpp"

/// The arithmetic of each layout. Every bank of a buffer has the same number of slots, each a page long.
namespace stripesim {

struct PageSlot {
    /// In `Buffer::banks`.
    std::size_t bank_position = 0;
    std::uint64_t index = 0;
};

std::uint64_t slots_per_bank(const Buffer& buffer);
PageSlot slot_of_page(const Buffer& buffer, std::uint64_t page);
/// Nothing for a slot that is unused or past the last.
std::optional<std::uint64_t> page_in_slot(const Buffer& buffer, PageSlot slot);

constexpr std::uint64_t divide_up(std::uint64_t count, std::uint64_t divisor) {
    return (count + divisor - 1) / divisor;
}

}  // namespace stripesim
