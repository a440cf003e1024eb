#include "models/coprocessor/vector/multiply_add.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

namespace stripesim::coprocessor::sfpu {
namespace {

/// The adder's terms have this many bits after the point. The last says only that more was cut off.
constexpr int point = 26;
constexpr int bias = 127;
constexpr int top_exponent = 255;

struct Term {
    std::uint32_t sign;
    int exponent;
    std::uint64_t digits;
};

constexpr int signed_exponent(std::uint32_t x) { return static_cast<int>(exponent_of(x)); }
bool is_nan(std::uint32_t x) { return (x & ~sign_bit) > exponent_bits; }
bool is_infinity(std::uint32_t x) { return (x & ~sign_bit) == exponent_bits; }
std::uint64_t significand_of(std::uint32_t x) {
    return exponent_of(x) == 0 ? 0 : hidden_bit | (x & mantissa_bits);
}

/// What is cut off sets the lowest bit, unless nothing else is left.
std::uint64_t cut(std::uint64_t digits, int places) {
    const std::uint64_t kept = places < 64 ? digits >> places : 0;
    return kept != 0 && kept << places != digits ? kept | 1 : kept;
}

Term product_of(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t sign = (a ^ b) & sign_bit;
    const int exponent = signed_exponent(a) + signed_exponent(b) - bias;
    const std::uint64_t digits = cut(significand_of(a) * significand_of(b), 46 - point);
    if (digits == 0 || exponent < 0) return {sign, 0, 0};
    return {sign, std::min(exponent, top_exponent), digits};
}

std::int64_t aligned(const Term& term, int exponent) {
    const auto digits = static_cast<std::int64_t>(cut(term.digits, exponent - term.exponent));
    return term.sign != 0 ? -digits : digits;
}

/// The bits of the nearest FP32 magnitude, or of the even one of two.
std::uint32_t rounded(std::uint64_t digits, int exponent, bool is_blackhole) {
    int excess = 63 - std::countl_zero(digits) - point;
    exponent += excess;
    if (exponent >= top_exponent) return exponent_bits;
    // Wormhole forgets one of the two bits that a double carry pushes out.
    if (!is_blackhole && excess == 2) digits &= ~std::uint64_t{2};
    if (!is_blackhole && exponent < 0) return 0;
    // Blackhole rounds all that is too small as if it were only just so.
    if (is_blackhole && exponent <= 0) ++excess;
    digits = excess > 0 ? cut(digits, excess) : digits << -excess;
    auto bits = static_cast<std::uint32_t>(std::max(exponent, 0) << 23) |
                (static_cast<std::uint32_t>(digits >> 3) & mantissa_bits);
    if ((digits & 7) + (bits & 1) > 4) ++bits;
    return bits < hidden_bit ? 0 : bits;
}

/// Takes the top exponent for an ordinary one.
std::uint32_t finite_result(std::uint32_t a, std::uint32_t b, std::uint32_t c, bool is_blackhole) {
    const Term product = product_of(a, b);
    const Term addend{c & sign_bit, signed_exponent(c), significand_of(c) << 3};
    const int exponent = std::max(product.exponent, addend.exponent);
    const std::int64_t sum = aligned(product, exponent) + aligned(addend, exponent);
    if (sum == 0) return is_blackhole ? product.sign & addend.sign : 0;
    const std::uint32_t magnitude =
        rounded(static_cast<std::uint64_t>(std::abs(sum)), exponent, is_blackhole);
    return sum < 0 && (is_blackhole || magnitude != 0) ? sign_bit | magnitude : magnitude;
}

/// The sign of the NaN that results, if one does.
std::optional<std::uint32_t> nan_sign(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                      bool is_product_infinite) {
    const std::uint32_t product_sign = (a ^ b) & sign_bit;
    const bool has_zero_factor = exponent_of(a) == 0 || exponent_of(b) == 0;
    if (is_nan(a) || is_nan(b) || (has_zero_factor && (is_infinity(a) || is_infinity(b))))
        return product_sign;
    if (is_product_infinite && is_infinity(c) && product_sign != (c & sign_bit)) return product_sign;
    if (is_nan(c)) return c & sign_bit;
    return std::nullopt;
}

/// x's significand, in the adder's units after it has moved `places` to the right.
inline float scaled_significand(std::uint32_t x, int places) {
    const auto exponent = static_cast<std::uint32_t>(bias + point - std::min(places, 64));
    return std::bit_cast<float>(exponent << 23 | (x & mantissa_bits));
}

/// What `cut` does, by the host's conversion to an integer. Both conversions are exact but for that.
template <class Real>
inline std::uint32_t cut_fraction(Real value) {
    const auto whole = static_cast<std::int32_t>(value);
    const std::uint32_t rest = bits_of(static_cast<float>(value - static_cast<Real>(whole)));
    return static_cast<std::uint32_t>(whole) | (all_if(rest != 0) & all_if(whole != 0) & 1);
}

inline std::uint32_t negate_if(std::uint32_t mask, std::uint32_t x) { return (x ^ mask) - mask; }

/// Never a result of `common_result`.
constexpr std::uint32_t uncommon = 0xFFFFFFFF;

/// Has no branch, and no shift that differs between lanes. Gives `uncommon` near the ends of the exponent's
/// range.
inline std::uint32_t common_result(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                   std::uint32_t on_blackhole) {
    const int ea = signed_exponent(a);
    const int eb = signed_exponent(b);
    const int ec = signed_exponent(c);
    const std::uint32_t has_product = all_if(ea != 0) & all_if(eb != 0) & all_if(ea + eb >= bias);
    const int ep = (ea + eb - bias) & static_cast<int>(has_product);
    const int exponent = std::max(ep, ec);

    const double exact = double{scaled_significand(a, point)} * double{scaled_significand(b, exponent - ep)};
    const std::uint32_t product = cut_fraction(exact) & has_product;
    const std::uint32_t addend = cut_fraction(scaled_significand(c, exponent - ec)) & all_if(ec != 0);
    const std::uint32_t sum =
        negate_if(all_if(is_negative(a ^ b)), product) + negate_if(all_if(is_negative(c)), addend);

    std::uint32_t digits = negate_if(all_if(is_negative(sum)), sum);
    digits &= ~(digits >> (point + 1) & 2 & ~on_blackhole);
    const std::uint32_t nearest = bits_of(static_cast<float>(static_cast<std::int32_t>(digits)));
    const int scale = exponent - bias - point;
    const std::uint32_t result = (sum & sign_bit) | (nearest + (static_cast<std::uint32_t>(scale) << 23));

    const int er = signed_exponent(nearest) + scale;
    const std::uint32_t checked = result | all_if(er < 2) | all_if(er >= top_exponent);
    return merge(all_if(sum == 0), (a ^ b) & c & sign_bit & on_blackhole, checked) |
           all_if(ea == top_exponent) | all_if(eb == top_exponent) | all_if(exponent >= top_exponent);
}

}  // namespace

std::uint32_t multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c, bool is_blackhole) {
    const bool has_infinite_factor = std::max(signed_exponent(a), signed_exponent(b)) == top_exponent;
    const bool overflows =
        has_infinite_factor || signed_exponent(a) + signed_exponent(b) - bias >= top_exponent;
    if (const auto sign = nan_sign(a, b, c, is_blackhole ? has_infinite_factor : overflows)) {
        if (is_blackhole) return 0x7FC00000;
        return *sign | exponent_bits | (finite_result(a, b, c, false) & mantissa_bits) | 1;
    }
    if (is_infinity(c)) return c;
    if (overflows) return ((a ^ b) & sign_bit) | exponent_bits;
    return finite_result(a, b, c, is_blackhole);
}

Lanes multiply_add(const Lanes& a, const Lanes& b, const Lanes& c, bool is_blackhole) {
    const std::uint32_t on_blackhole = all_if(is_blackhole);
    Lanes result =
        generate([&](std::uint32_t lane) { return common_result(a[lane], b[lane], c[lane], on_blackhole); });
    for (LaneMask left = lanes_where([](std::uint32_t x) { return x == uncommon; }, result); left != 0;
         left &= left - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(left));
        result[lane] = multiply_add(a[lane], b[lane], c[lane], is_blackhole);
    }
    return result;
}

}  // namespace stripesim::coprocessor::sfpu
