#include <algorithm>
#include <cstdlib>

#include "models/coprocessor/matrix/datapath.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

constexpr std::uint32_t whole_magnitude = 0x3FF;

std::int32_t src_integer(std::uint32_t datum, std::uint32_t magnitude_bits, bool keeps_denormals) {
    const bool is_flushed = (datum & 0xFF) == 0 && !keeps_denormals;
    const auto magnitude = static_cast<std::int32_t>(is_flushed ? 0 : datum >> 8 & magnitude_bits);
    return (datum >> 18 & 1) != 0 ? -magnitude : magnitude;
}

// No phase takes the top two bits of SrcA's magnitude.
std::int32_t integer_factor_a(const Controls& controls, std::uint32_t datum) {
    return src_integer(datum, (controls.phase & 1) != 0 ? 0x01F : 0x0E0, false);
}

std::int32_t integer_factor_b(const Controls& controls, std::uint32_t datum) {
    return src_integer(datum, (controls.phase & 2) != 0 ? 0x00F : 0x3F0, controls.keeps_denormals);
}

std::uint32_t add_saturating(std::uint32_t stored, std::int32_t term) {
    constexpr std::int64_t largest = 0x7FFFFFFF;
    const std::int64_t magnitude = layout::dst_to_fp32(stored) & largest;
    const std::int64_t sum = (stored >> 31 != 0 ? -magnitude : magnitude) + term;
    const auto clamped = static_cast<std::uint32_t>(std::min(std::abs(sum), largest));
    return layout::fp32_to_dst(sum < 0 ? clamped | 0x80000000 : clamped);
}

}  // namespace

void add_integer_matrix_product(const Controls& controls, const Face& a, const Block& b, std::size_t rows,
                                Block& dst) {
    std::array<std::int32_t, 2 * block_size> factors;
    for (std::size_t at = 0; at < a.size(); ++at) factors[at] = integer_factor_a(controls, a[at]);
    for (std::size_t start = 0; start < rows * column_count; start += column_count) {
        std::array<std::int32_t, column_count> sums{};
        for (std::size_t k = 0; k < column_count; ++k) {
            const std::int32_t factor = integer_factor_b(controls, b[start + k]);
            for (std::size_t column = 0; column < column_count; ++column)
                sums[column] += factor * factors[k * column_count + column];
        }
        for (std::size_t column = 0; column < column_count; ++column)
            dst[start + column] = add_saturating(dst[start + column], sums[column]);
    }
}

void add_integer_products(const Controls& controls, const Block& a, const Block& b, Block& dst) {
    for (std::size_t at = 0; at < block_size; ++at)
        dst[at] =
            add_saturating(dst[at], integer_factor_a(controls, a[at]) * integer_factor_b(controls, b[at]));
}

void add_integer_sums(const Controls& controls, const Block& a, const Block& b, Block& dst) {
    for (std::size_t at = 0; at < block_size; ++at) {
        dst[at] = add_saturating(dst[at], src_integer(a[at], whole_magnitude, false) +
                                              src_integer(b[at], whole_magnitude, controls.keeps_denormals));
    }
}

}  // namespace stripesim::coprocessor::matrix
