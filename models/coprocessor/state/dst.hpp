#pragma once

#include <array>
#include <bitset>
#include <cstdint>

namespace stripesim {
class Archive;
}

namespace stripesim::coprocessor {

inline constexpr std::uint32_t column_count = 16;

/// The accumulator: 1024 rows of 16 bits a column, or 512 of 32. ZEROACC does not clear a row but marks it
/// undefined. Such a row reads as `blank`, until a write of any of it defines it again.
class Dst {
public:
    static constexpr std::uint32_t row_count = 1024;
    using Row16 = std::array<std::uint16_t, column_count>;
    using Row32 = std::array<std::uint32_t, column_count>;

    Row16 read16(std::uint32_t row, std::uint16_t blank = 0) const;
    Row32 read32(std::uint32_t row, std::uint32_t blank = 0) const;
    /// Bit n of `columns` lets column n be written. The others keep their bits, even in an undefined row.
    void write16(std::uint32_t row, const Row16& data, std::uint32_t columns = 0xFFFF);
    void write32(std::uint32_t row, const Row32& data, std::uint32_t columns = 0xFFFF);

    /// Where a row is stored. A wide row's low half lies eight rows after its high half, which has the mark.
    std::uint32_t stored_row16(std::uint32_t row) const;
    std::uint32_t stored_row32(std::uint32_t row) const;
    /// The first and the last step of that, which are all that ZEROACC takes.
    std::uint32_t remapped_row(std::uint32_t row) const;
    static std::uint32_t high_half_row(std::uint32_t row) { return (row & 0x1F8) << 1 | (row & 0x207); }

    void carry(Archive& archive);

    /// By stored row.
    std::bitset<row_count> is_undefined;
    /// Blackhole's DEST_ACCESS_CFG, and bit 11 of DBG_FEATURE_DISABLE.
    bool remaps_rows = false;
    bool swizzles_wide_rows = false;
    bool narrow_rows_are_high_halves = false;

private:
    void write_stored(std::uint32_t stored, const Row16& data, std::uint32_t columns);

    alignas(32) std::array<Row16, row_count> rows_{};
};

}  // namespace stripesim::coprocessor
