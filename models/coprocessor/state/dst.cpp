#include "models/coprocessor/state/dst.hpp"

namespace stripesim::coprocessor {
namespace {

/// A table, so that a write of some columns vectorises.
constexpr Dst::Row16 column_bits = [] {
    Dst::Row16 bits{};
    for (std::uint32_t column = 0; column < column_count; ++column)
        bits[column] = static_cast<std::uint16_t>(1U << column);
    return bits;
}();

/// Rotates the three bits from `first` up, so that the lowest becomes the highest.
std::uint32_t rotate_three_bits(std::uint32_t row, int first) {
    const std::uint32_t three = row >> first & 7;
    return (row & ~(7U << first)) | (three >> 1 | (three & 1) << 2) << first;
}

}  // namespace

std::uint32_t Dst::remapped_row(std::uint32_t row) const {
    return (remaps_rows ? rotate_three_bits(row, 3) : row) % row_count;
}

std::uint32_t Dst::stored_row16(std::uint32_t row) const {
    return narrow_rows_are_high_halves ? stored_row32(row) : remapped_row(row);
}

std::uint32_t Dst::stored_row32(std::uint32_t row) const {
    row = remapped_row(row);
    if (swizzles_wide_rows) row = (row & ~0x0CU) ^ (row & 0x18) >> 1 ^ (row & 0x04) << 1;
    return high_half_row(row);
}

Dst::Row16 Dst::read16(std::uint32_t row, std::uint16_t blank) const {
    const std::uint32_t stored = stored_row16(row);
    Row16 data = rows_[stored];
    if (is_undefined[stored]) data.fill(blank);
    return data;
}

Dst::Row32 Dst::read32(std::uint32_t row, std::uint32_t blank) const {
    const std::uint32_t stored = stored_row32(row);
    Row32 data;
    for (std::uint32_t column = 0; column < column_count; ++column)
        data[column] = std::uint32_t{rows_[stored][column]} << 16 | rows_[stored + 8][column];
    if (is_undefined[stored]) data.fill(blank);
    return data;
}

void Dst::write_stored(std::uint32_t stored, const Row16& data, std::uint32_t columns) {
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

void Dst::write16(std::uint32_t row, const Row16& data, std::uint32_t columns) {
    if (columns == 0) return;
    const std::uint32_t stored = stored_row16(row);
    write_stored(stored, data, columns);
    is_undefined[stored] = false;
}

void Dst::write32(std::uint32_t row, const Row32& data, std::uint32_t columns) {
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
