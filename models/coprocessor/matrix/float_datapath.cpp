#include <algorithm>
#include <bit>

#include "models/coprocessor/matrix/accumulator.hpp"
#include "models/coprocessor/matrix/datapath.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

/// A lane adds eight products, and two lanes make one datum of a matrix product.
constexpr std::size_t lane_length = 8;
/// So low that a product with a zero never has its lane's greatest exponent.
constexpr std::int32_t exponent_of_zero = -1024;

constexpr Lanes idle_lanes{{}, [] {
                               std::array<std::int32_t, block_size> exponents{};
                               exponents.fill(exponent_of_zero);
                               return exponents;
                           }()};

/// The bits of a datum's significand that go into a multiplier, or into the adder.
struct Slice {
    int shift = 0;
    std::uint32_t mask = 0x7FF;
    /// A datum is zero unless it has one of these bits, among which may be its `leading_one`.
    std::uint32_t nonzero_bits = 0xFF;
};

constexpr std::uint32_t leading_one = 1U << 19;

Slice slice_of_a(const Controls& controls) { return {(controls.phase & 1) != 0 ? 4 : 9, 0x1F}; }

Slice slice_of_b(const Controls& controls) {
    return {(controls.phase & 2) != 0 ? 0 : 7, 0x7F, controls.keeps_denormals ? leading_one : 0xFF};
}

Term term_of(std::uint32_t datum, Slice slice) {
    // Three spare bits below, since SrcB's last slice ends in three zeros.
    const std::uint32_t significand = (datum >> 5 & 0x1FF8) | 0x2000;
    const auto magnitude = static_cast<std::int32_t>(significand >> slice.shift & slice.mask);
    const std::int32_t negative = static_cast<std::int32_t>(datum << 13) >> 31;
    const std::int32_t zero = mask_if(((datum | leading_one) & slice.nonzero_bits) == 0);
    return {((magnitude ^ negative) - negative) & ~zero,
            static_cast<std::int32_t>(datum & 0xFF) | (zero & exponent_of_zero)};
}

/// An operand of a matrix product, decoded once.
template <std::size_t Size>
struct alignas(64) Factors {
    std::array<std::int16_t, Size> exponents;
    /// Each slice times two to its exponent. Only good if `is_moderate`.
    std::array<float, Size> numbers;
    /// No product of two such operands, nor 2^24 times its power of two, is beyond a normal float.
    bool is_moderate;

    Factors(const std::array<std::uint32_t, Size>& data, Slice slice, std::int32_t bias, float scale) {
        std::int32_t extremes = 0;
        for (std::size_t at = 0; at < Size; ++at) {
            const Term term = term_of(data[at], slice);
            const std::int32_t power = (term.exponent - bias) & ~(term.exponent >> 31);
            extremes |= (power + 60) | (50 - power);
            exponents[at] = static_cast<std::int16_t>(term.exponent);
            numbers[at] =
                static_cast<float>(term.value) * scale * std::bit_cast<float>(((power + 127) & 0xFF) << 23);
        }
        is_moderate = extremes >= 0;
    }
};

using FaceFactors = Factors<2 * block_size>;
using BlockFactors = Factors<block_size>;

/// Of the lane that starts at `k`, in the row that starts at `start`.
std::int32_t greatest_exponent(const FaceFactors& a, const BlockFactors& b, std::size_t start, std::size_t k,
                               std::size_t column) {
    std::int16_t greatest = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lane_length; ++i) {
        const auto exponent = static_cast<std::int16_t>(a.exponents[(k + i) * column_count + column] +
                                                        b.exponents[start + k + i]);
        greatest = exponent > greatest ? exponent : greatest;
    }
    return greatest;
}

/// The host's adder does the aligning: a total that starts at 1.5 * 2^23 of the lane's last place rounds each
/// product to that place. SrcB's numbers are too large by this, which is just enough to take ties away from
/// zero.
constexpr float tie_breaker = 1 + 0x1p-13F;

void sum_moderate_lanes(const FaceFactors& a, const BlockFactors& b, std::int32_t bias, std::size_t count,
                        std::size_t k, Lanes& __restrict lanes) {
    for (std::size_t start = 0; start < count; start += column_count) {
#pragma GCC unroll 1
        for (std::size_t column = 0; column < column_count; ++column)
            lanes.exponents[start + column] = greatest_exponent(a, b, start, k, column);
    }
    for (std::size_t start = 0; start < count; start += column_count) {
#pragma GCC unroll 1
        for (std::size_t column = 0; column < column_count; ++column) {
            const std::int32_t origin =
                std::max(lanes.exponents[start + column] - 2 * bias + 127 + 23, 1) << 23 | 1 << 22;
            auto total = std::bit_cast<float>(origin);
#pragma GCC unroll 8
            for (std::size_t i = 0; i < lane_length; ++i)
                total += a.numbers[(k + i) * column_count + column] * b.numbers[start + k + i];
            lanes.sums[start + column] = std::bit_cast<std::int32_t>(total) - origin;
        }
    }
}

void sum_any_lanes(const Controls& controls, const Face& a, const Block& b, std::size_t start, std::size_t k,
                   Lanes& __restrict lanes) {
    const Slice a_slice = slice_of_a(controls);
    const Slice b_slice = slice_of_b(controls);
#pragma GCC unroll 1
    for (std::size_t column = 0; column < column_count; ++column) {
        std::array<Term, lane_length> products;
        std::int32_t exponent = 0;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < lane_length; ++i) {
            const Term x = term_of(a[(k + i) * column_count + column], a_slice);
            const Term y = term_of(b[start + k + i], b_slice);
            products[i] = {x.value * y.value, x.exponent + y.exponent};
            exponent = std::max(exponent, x.exponent + y.exponent);
        }
        std::int32_t sum = 0;
#pragma GCC unroll 8
        for (const Term product : products)
            sum += shift_ties_away(product.value, exponent - product.exponent);
        lanes.sums[start + column] = sum;
        lanes.exponents[start + column] = exponent;
    }
}

void sum_lanes(const Controls& controls, const Face& a, const Block& b, std::size_t count,
               std::array<Lanes, 2>& __restrict lanes) {
    const std::int32_t bias = bias_of(controls);
    const FaceFactors a_factors(a, slice_of_a(controls), bias, 1);
    const BlockFactors b_factors(b, slice_of_b(controls), bias, tie_breaker);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        if (a_factors.is_moderate && b_factors.is_moderate) {
            sum_moderate_lanes(a_factors, b_factors, bias, count, lane * lane_length, lanes[lane]);
            continue;
        }
        for (std::size_t start = 0; start < count; start += column_count)
            sum_any_lanes(controls, a, b, start, lane * lane_length, lanes[lane]);
    }
}

void multiply_pairs(const Controls& controls, const Block& a, const Block& b, Lanes& __restrict lanes) {
    const Slice a_slice = slice_of_a(controls);
    const Slice b_slice = slice_of_b(controls);
    for (std::size_t at = 0; at < block_size; ++at) {
        const Term x = term_of(a[at], a_slice);
        const Term y = term_of(b[at], b_slice);
        lanes.sums[at] = x.value * y.value;
        lanes.exponents[at] = std::max(x.exponent + y.exponent, 0);
    }
}

/// The adder takes whole significands, each as a product with 1.
void add_pairs(const Controls& controls, const Block& a, const Block& b, Lanes& __restrict lanes) {
    const std::int32_t bias = bias_of(controls);
    const Slice b_slice{3, 0x7FF, controls.keeps_denormals ? leading_one - 1 : 0xFF};
    for (std::size_t at = 0; at < block_size; ++at) {
        const Term x = term_of(a[at], {3});
        const Term y = term_of(b[at], b_slice);
        const std::int32_t exponent = std::max(x.exponent, y.exponent);
        lanes.sums[at] =
            shift_ties_away(x.value, exponent - x.exponent) + shift_ties_away(y.value, exponent - y.exponent);
        lanes.exponents[at] = std::max(exponent + bias, 0);
    }
}

}  // namespace

void add_float_matrix_product(const Controls& controls, const Face& a, const Block& b, std::size_t rows,
                              Block& dst) {
    std::array<Lanes, 2> lanes;
    sum_lanes(controls, a, b, rows * column_count, lanes);
    accumulate(controls, lanes[0], lanes[1], rows * column_count, dst);
}

void add_float_products(const Controls& controls, const Block& a, const Block& b, Block& dst) {
    Lanes lanes;
    multiply_pairs(controls, a, b, lanes);
    accumulate(controls, lanes, idle_lanes, block_size, dst);
}

void add_float_sums(const Controls& controls, const Block& a, const Block& b, Block& dst) {
    Lanes lanes;
    add_pairs(controls, a, b, lanes);
    accumulate(controls, lanes, idle_lanes, block_size, dst);
}

}  // namespace stripesim::coprocessor::matrix
