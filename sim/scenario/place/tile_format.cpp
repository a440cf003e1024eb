#include "sim/scenario/place/tile_format.hpp"

#include <bit>

namespace stripesim {
namespace {

struct FormatFacts {
    const char* name;
    std::uint8_t code;
    std::uint32_t element_bits;
    bool shares_exponents = false;
};

/// tt-metal's `DataFormat`. The default comes first.
constexpr FormatFacts data_formats[] = {
    {"Float16_b", 5, 16},    {"Float16", 1, 16},    {"Float32", 0, 32},     {"Tf32", 4, 32},
    {"Bfp8_b", 6, 8, true},  {"Bfp8", 2, 8, true},  {"Bfp4_b", 7, 4, true}, {"Bfp4", 3, 4, true},
    {"Bfp2_b", 15, 2, true}, {"Bfp2", 11, 2, true}, {"Lf8", 10, 8},         {"Fp8_e4m3", 26, 8},
    {"Int8", 14, 8},         {"UInt8", 30, 8},      {"UInt16", 9, 16},      {"Int32", 8, 32},
    {"UInt32", 24, 32},
};

constexpr std::uint32_t face_side = 16;

std::uint32_t read_tile_side(const Field& field, std::uint32_t least) {
    const std::uint32_t side = field.integer(least, 2 * face_side);
    if (!std::has_single_bit(side)) field.expected("a power of two");
    return side;
}

}  // namespace

void read_tile_format(const Field& table, CircularBuffer& cb) {
    Names names;
    for (const FormatFacts& format : data_formats) names.emplace_back(format.name);
    const FormatFacts& format = data_formats[table.choice_at("data_format", names)];
    cb.data_format = {format.name, format.code};
    if (const auto tile = table.find("tile")) {
        const auto sides = tile->items(2, "[height, width]");
        cb.tile_height = read_tile_side(sides[0], 1);
        cb.tile_width = read_tile_side(sides[1], face_side);
    }
    const std::uint32_t elements = cb.tile_height * cb.tile_width;
    cb.tile_faces = (cb.tile_height + face_side - 1) / face_side * (cb.tile_width / face_side);
    cb.tile_bytes = elements * format.element_bits / 8;
    if (format.shares_exponents) cb.tile_bytes += std::max(elements / face_side, face_side);
}

}  // namespace stripesim
