#pragma once

#include <cstdint>

namespace stripesim::abi {

/// The order in which an interleaved buffer deals out its pages. tt-metal has only `modulo`; the others
/// travel in bits of the first word of `TensorAccessorArgs` that it leaves at zero.
struct PageMap {
    enum class Kind : std::uint32_t { modulo, xor_swizzle, padded };

    static constexpr std::uint32_t most_row_pages = 0xFFFF;
    static constexpr std::uint32_t most_padding_pages = 0x7F;

    Kind kind = Kind::modulo;
    std::uint32_t row_pages = 0;
    std::uint32_t padding_pages = 0;

    static constexpr PageMap from_flags(std::uint32_t flags) {
        return {static_cast<Kind>(flags >> 30), flags >> 7 & most_row_pages,
                flags >> 23 & most_padding_pages};
    }

    constexpr std::uint32_t flags() const {
        return kind == Kind::modulo
                   ? 0
                   : static_cast<std::uint32_t>(kind) << 30 | padding_pages << 23 | row_pages << 7;
    }

    /// A page's turn in the deal: slot s is in bank s mod the bank count.
    [[gnu::always_inline]] constexpr std::uint32_t slot_of(std::uint32_t page) const {
        if (kind == Kind::modulo) return page;
        const std::uint32_t row = page / row_pages;
        if (kind == Kind::padded) return page + row * padding_pages;
        // Only the bits below the lowest one of `row_pages` change, so a page stays in its row.
        return page ^ (row & ~row_pages & (row_pages - 1));
    }
};

}  // namespace stripesim::abi
