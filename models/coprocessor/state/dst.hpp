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
    /// A table, so that a write of some columns vectorises.
    static constexpr Row16 column_bits = [] {
        Row16 bits{};
        for (std::uint32_t column = 0; column < column_count; ++column)
            bits[column] = static_cast<std::uint16_t>(1U << column);
        return bits;
    }();

    /// Rotates the three bits from `first` up, so that the lowest becomes the highest.
    static std::uint32_t rotate_three_bits(std::uint32_t row, int first) {
        const std::uint32_t three = row >> first & 7;
        return (row & ~(7U << first)) | (three >> 1 | (three & 1) << 2) << first;
    }

    void write_stored(std::uint32_t stored, const Row16& data, std::uint32_t columns);

    alignas(32) std::array<Row16, row_count> rows_{};
};

// These are here to be compiled into each unit's vectorised loops.

inline std::uint32_t Dst::remapped_row(std::uint32_t row) const {
    return (remaps_rows ? rotate_three_bits(row, 3) : row) % row_count;
}

inline std::uint32_t Dst::stored_row16(std::uint32_t row) const {
    return narrow_rows_are_high_halves ? stored_row32(row) : remapped_row(row);
}

inline std::uint32_t Dst::stored_row32(std::uint32_t row) const {
    row = remapped_row(row);
    if (swizzles_wide_rows) row = (row & ~0x0CU) ^ (row & 0x18) >> 1 ^ (row & 0x04) << 1;
    return high_half_row(row);
}

inline Dst::Row16 Dst::read16(std::uint32_t row, std::uint16_t blank) const {
    const std::uint32_t stored = stored_row16(row);
    Row16 data = rows_[stored];
    if (is_undefined[stored]) data.fill(blank);
    return data;
}

inline Dst::Row32 Dst::read32(std::uint32_t row, std::uint32_t blank) const {
    const std::uint32_t stored = stored_row32(row);
    Row32 data;
    for (std::uint32_t column = 0; column < column_count; ++column)
        data[column] = std::uint32_t{rows_[stored][column]} << 16 | rows_[stored + 8][column];
    if (is_undefined[stored]) data.fill(blank);
    return data;
}

inline void Dst::write_stored(std::uint32_t stored, const Row16& data, std::uint32_t columns) {
    if (columns == 0xFFFF) {
        rows_[stored] = data;
        return;
    }
    Row16 merged = rows_[stored];
    for (std::uint32_t column = 0; column < column_count; ++column) {
        const std::uint16_t mask =
            (static_cast<std::uint16_t>(columns) & column_bits[column]) != 0 ? 0xFFFF : 0;
        merged[column] = static_cast<std::uint16_t>((data[column] & mask) | (merged[column] & ~mask));
    }
    rows_[stored] = merged;
}

inline void Dst::write16(std::uint32_t row, const Row16& data, std::uint32_t columns) {
    if (columns == 0) return;
    const std::uint32_t stored = stored_row16(row);
    write_stored(stored, data, columns);
    is_undefined[stored] = false;
}

inline void Dst::write32(std::uint32_t row, const Row32& data, std::uint32_t columns) {
    if (columns == 0) return;
    Row16 high;
    Row16 low;
    for (std::uint32_t column = 0; column < column_count; ++column) {
        high[column] = static_cast<std::uint16_t>(data[column] >> 16);
        low[column] = static_cast<std::uint16_t>(data[column]);
    }
    const std::uint32_t stored = stored_row32(row);
    write_stored(stored, high, columns);
    write_stored(stored + 8, low, columns);
    is_undefined[stored] = false;
}

}  // namespace stripesim::coprocessor
