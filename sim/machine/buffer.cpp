#include "sim/machine/buffer.hpp"

#include <algorithm>
#include <cstring>

#include "sim/machine/page_slots.hpp"

namespace stripesim {
namespace {

/// SplitMix64 (Steele, Lea and Flood), which gives any word of its sequence without those before it.
std::uint64_t random_word(std::uint64_t seed, std::uint64_t index) {
    std::uint64_t word = seed + (index + 1) * 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
}

template <class WordAt>
void fill_with_words(std::uint64_t offset, std::span<std::uint8_t> out, WordAt word_at) {
    constexpr std::size_t word_bytes = 8;
    std::uint64_t index = offset / word_bytes;
    std::size_t skipped = offset % word_bytes;
    std::uint8_t* next = out.data();
    for (std::size_t left = out.size(); left > 0; skipped = 0) {
        const std::uint64_t word = word_at(index++) >> (8 * skipped);
        const std::size_t count = left < word_bytes - skipped ? left : word_bytes - skipped;
        if (count == word_bytes) {
            std::memcpy(next, &word, word_bytes);
        } else {
            std::memcpy(next, &word, count);
        }
        next += count;
        left -= count;
    }
}

}  // namespace

std::uint64_t bytes_per_bank(const Buffer& buffer) {
    return slots_per_bank(buffer) * buffer.aligned_page_size;
}

PageAddress locate_page(const Buffer& buffer, std::uint64_t page) {
    const PageSlot slot = slot_of_page(buffer, page);
    return {buffer.banks[slot.bank_position], buffer.address + slot.index * buffer.aligned_page_size};
}

std::optional<std::uint64_t> page_at(const Buffer& buffer, int bank, std::uint64_t address) {
    const auto position = std::ranges::find(buffer.banks, bank);
    if (position == buffer.banks.end() || address < buffer.address) return std::nullopt;
    const std::uint64_t index = (address - buffer.address) / buffer.aligned_page_size;
    return page_in_slot(buffer, {static_cast<std::size_t>(position - buffer.banks.begin()), index});
}

void read_initial(const Buffer& buffer, std::uint64_t offset, std::span<std::uint8_t> out) {
    const BufferFill& fill = buffer.fill;
    if (fill.kind == BufferFill::Kind::index) {
        fill_with_words(offset, out,
                        [](std::uint64_t pair) { return ((2 * pair + 1) << 32) | (2 * pair & 0xFFFFFFFF); });
    } else if (fill.kind == BufferFill::Kind::random) {
        fill_with_words(offset, out,
                        [seed = fill.seed](std::uint64_t index) { return random_word(seed, index); });
    } else {
        std::ranges::fill(out, std::uint8_t{0});
        if (!fill.bytes || offset >= fill.bytes->size()) return;
        std::copy_n(fill.bytes->data() + offset, std::min(out.size(), fill.bytes->size() - offset),
                    out.data());
    }
}

}  // namespace stripesim
