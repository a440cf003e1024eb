#include "models/niu/atomics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace stripesim::niu {
namespace {

enum class AtomicOpcode : std::uint8_t {
    increment = 1,
    swap_halves = 3,
    compare_and_swap = 4,
    store_indexed = 6,
    swap_word = 7,
    accumulate = 9,
    riscv = 10,
};

constexpr std::uint32_t bits_of(std::uint32_t word, unsigned first, unsigned count) {
    return word >> first & ~0U >> (32 - count);
}

constexpr AtomicOpcode opcode_of(std::uint32_t instruction) {
    return static_cast<AtomicOpcode>(bits_of(instruction, 12, 4));
}

constexpr std::uint32_t blend(std::uint32_t old, std::uint32_t fresh, std::uint32_t mask) {
    return (old & ~mask) | (fresh & mask);
}

std::uint32_t riscv_atomic(std::uint32_t operation, std::uint32_t old, std::uint32_t operand) {
    const bool below = static_cast<std::int32_t>(old) < static_cast<std::int32_t>(operand);
    switch (operation) {
        case 8: return old + operand;
        case 9: return old ^ operand;
        case 10: return old | operand;
        case 11: return old & operand;
        case 12: return below ? old : operand;
        case 13: return below ? operand : old;
        case 14: return std::min(old, operand);
        case 15: return std::max(old, operand);
        default: return operand;
    }
}

/// A binary format whose denormals count as zero. The documents give no rounding: this is to nearest even.
struct FlushedFloat {
    unsigned exponent_bits;
    unsigned fraction_bits;

    int bias() const { return (1 << (exponent_bits - 1)) - 1; }
    std::uint32_t infinity() const { return ((1U << exponent_bits) - 1) << fraction_bits; }
    std::uint32_t sign() const { return 1U << (exponent_bits + fraction_bits); }

    double value_of(std::uint32_t bits) const {
        const std::uint32_t size = bits & (sign() - 1);
        const int exponent = static_cast<int>(size >> fraction_bits);
        double value = std::ldexp(bits_of(bits, 0, fraction_bits) | 1U << fraction_bits,
                                  exponent - bias() - static_cast<int>(fraction_bits));
        if (exponent == 0) value = 0;
        if (size == infinity()) value = std::numeric_limits<double>::infinity();
        if (size > infinity()) value = std::numeric_limits<double>::quiet_NaN();
        return (bits & sign()) != 0 ? -value : value;
    }

    std::uint32_t nearest(double value) const {
        if (std::isnan(value)) return infinity() | 1U << (fraction_bits - 1);
        const std::uint32_t negative = std::signbit(value) ? sign() : 0;
        const double size = std::abs(value);
        if (size < std::ldexp(1.0, 1 - bias())) return negative;
        if (size >= std::ldexp(2.0, bias())) return negative | infinity();
        const int exponent = std::ilogb(size);
        const auto significand = static_cast<std::uint32_t>(
            std::nearbyint(std::ldexp(size, static_cast<int>(fraction_bits) - exponent)));
        // The leading one, and any carry out of the fraction, add to the exponent.
        return negative |
               ((static_cast<std::uint32_t>(exponent + bias() - 1) << fraction_bits) + significand);
    }
};

template <class Add>
std::uint32_t add_lanes(unsigned width, std::uint32_t a, std::uint32_t b, Add add) {
    std::uint32_t sum = 0;
    for (unsigned first = 0; first < 32; first += width)
        sum |= bits_of(add(bits_of(a, first, width), bits_of(b, first, width)), 0, width) << first;
    return sum;
}

constexpr std::uint32_t accumulate_formats = 0b1011'0111'1001'0111;

std::uint32_t accumulated(std::uint32_t format, std::uint32_t old, std::uint32_t operand) {
    constexpr std::array<FlushedFloat, 3> floats{{{8, 23}, {5, 10}, {8, 7}}};
    if (format % 8 < floats.size()) {
        const FlushedFloat real = floats[format % 8];
        return add_lanes(format % 8 == 0 ? 32 : 16, old, operand, [&](std::uint32_t a, std::uint32_t b) {
            return real.nearest(real.value_of(a) + real.value_of(b));
        });
    }
    if (format % 8 != 7) return old + operand;
    const std::uint32_t most = format == 7 ? 0xFF : ~0U;
    return add_lanes(8, old, operand,
                     [&](std::uint32_t a, std::uint32_t b) { return std::min(a + b, most); });
}

}  // namespace

bool is_atomic(std::uint32_t instruction, bool on_blackhole) {
    using enum AtomicOpcode;
    switch (opcode_of(instruction)) {
        case increment:
        case swap_halves:
        case compare_and_swap:
        case swap_word: return true;
        case store_indexed: return bits_of(instruction, 2, 1) != 0;
        case accumulate:
            return on_blackhole && bits_of(accumulate_formats, bits_of(instruction, 0, 4), 1) != 0;
        case riscv:
            return on_blackhole && (bits_of(instruction, 8, 4) == 3 || bits_of(instruction, 11, 1) != 0);
    }
    return false;
}

void apply_atomic(std::uint32_t instruction, std::uint32_t operand, AtomicLine& line) {
    const auto field = [&](unsigned first, unsigned count) { return bits_of(instruction, first, count); };
    std::uint32_t& word = line[field(0, 2)];
    switch (opcode_of(instruction)) {
        case AtomicOpcode::increment: word = blend(word, word + operand, ~0U >> (31 - field(2, 5))); break;
        case AtomicOpcode::compare_and_swap: word = word == field(2, 4) ? field(6, 4) : word; break;
        case AtomicOpcode::store_indexed: word = operand; break;
        case AtomicOpcode::swap_word: line[field(2, 2)] = operand; break;
        case AtomicOpcode::riscv: word = riscv_atomic(field(8, 4), word, operand); break;
        case AtomicOpcode::swap_halves:
            for (unsigned half = 0; half < 8; ++half) {
                if (field(2 + half, 1) != 0)
                    line[half / 2] = blend(line[half / 2], operand, 0xFFFFU << (16 * (half % 2)));
            }
            break;
        case AtomicOpcode::accumulate:
            for (std::uint32_t& each : line) each = accumulated(field(0, 4), each, operand);
            break;
    }
}

}  // namespace stripesim::niu
