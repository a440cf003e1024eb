#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "models/riscv/core_spec.hpp"

/// The operations whose RISC-V meaning takes more than an operator.
namespace stripesim::rv32 {

constexpr std::int32_t as_signed(std::uint32_t value) { return static_cast<std::int32_t>(value); }
constexpr std::uint32_t low_word(std::int64_t value) { return static_cast<std::uint32_t>(value); }
constexpr std::uint32_t high_word(std::int64_t value) { return low_word(value >> 32); }
constexpr std::int64_t widen(std::uint32_t value) { return as_signed(value); }

constexpr std::uint32_t sign_extend(std::uint32_t value, std::uint32_t width) {
    return low_word(as_signed(value << (32 - width)) >> (32 - width));
}

constexpr std::uint32_t min(std::uint32_t a, std::uint32_t b) { return as_signed(a) < as_signed(b) ? a : b; }
constexpr std::uint32_t max(std::uint32_t a, std::uint32_t b) { return as_signed(a) < as_signed(b) ? b : a; }

// In 64 bits the most negative number divides by -1 without a trap, and truncates to the specified result.
constexpr std::uint32_t quotient(std::int64_t a, std::int64_t b) { return b == 0 ? ~0U : low_word(a / b); }
constexpr std::uint32_t remainder(std::int64_t a, std::int64_t b) { return low_word(b == 0 ? a : a % b); }

/// The divider takes a cycle for each bit of the dividend.
constexpr int divide_cycles(std::int64_t a, std::int64_t b, const CoreSpec& spec) {
    if (b == 0 || b == 1 || (b == -1 && a == INT32_MIN)) return spec.divide_trivial_cycles;
    const auto width = static_cast<int>(std::bit_width(low_word(a < 0 ? -a : a)));
    return std::max(spec.divide_min_cycles, spec.divide_max_cycles - (32 - width));
}

constexpr std::uint32_t or_combine_bytes(std::uint32_t value) {
    std::uint32_t result = 0;
    for (std::uint32_t byte = 0xFF; byte != 0; byte <<= 8) {
        if ((value & byte) != 0) result |= byte;
    }
    return result;
}

/// `operation` is the top five bits of an AMO instruction.
constexpr std::uint32_t atomic_result(std::uint32_t operation, std::uint32_t old, std::uint32_t operand) {
    switch (operation) {
        case 0x00: return old + operand;
        case 0x04: return old ^ operand;
        case 0x08: return old | operand;
        case 0x0C: return old & operand;
        case 0x10: return min(old, operand);
        case 0x14: return max(old, operand);
        case 0x18: return std::min(old, operand);
        case 0x1C: return std::max(old, operand);
        default: return operand;
    }
}

}  // namespace stripesim::rv32
