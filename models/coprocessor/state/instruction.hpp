#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "models/coprocessor/state/opcode.hpp"

namespace stripesim::coprocessor {

inline constexpr std::size_t thread_count = 3;

/// One word of the coprocessor's own instruction set, and the thread that it came from.
struct Instruction {
    std::uint32_t word = 0;
    std::uint32_t thread = 0;

    constexpr Opcode opcode() const { return static_cast<Opcode>(word >> 24); }
    constexpr std::uint32_t field(int first, int count) const { return word >> first & ((1U << count) - 1); }
    constexpr bool flag(int bit) const { return field(bit, 1) != 0; }
};

/// Thrown by a unit, and stops the run. The text names the mode; the instruction's name is added to it.
struct Refusal : std::runtime_error {
    enum class Kind : std::uint8_t {
        unmodelled,  ///< a card does something that the model does not
        undefined,   ///< the documents do not allow it on a card either
    };

    Refusal(Kind why, const std::string& mode) : std::runtime_error(mode), kind(why) {}

    Kind kind;
};

[[noreturn]] void unmodelled(const std::string& mode);
[[noreturn]] void undefined(const std::string& mode);

}  // namespace stripesim::coprocessor
