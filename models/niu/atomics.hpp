#pragma once

#include <array>
#include <cstdint>

/// What an atomic request does to L1, from tt-isa-documentation's NoC/Atomics.md. Its instruction is the
/// command's NOC_AT_LEN_BE.
namespace stripesim::niu {

/// The aligned 16 bytes that hold the request's address.
using AtomicLine = std::array<std::uint32_t, 4>;

/// The instruction that adds to all of the word at this address.
constexpr std::uint16_t increment_of_word(std::uint64_t address) {
    return static_cast<std::uint16_t>(1U << 12U | 31U << 2U | (address / 4 % 4));
}

bool is_atomic(std::uint32_t instruction, bool on_blackhole);
/// The instruction must be one.
void apply_atomic(std::uint32_t instruction, std::uint32_t operand, AtomicLine& line);

}  // namespace stripesim::niu
