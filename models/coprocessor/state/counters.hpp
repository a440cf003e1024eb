#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/config.hpp"

namespace stripesim::coprocessor {

/// A counter of `Bits` bits, and the value that a carriage return takes it back to.
template <int Bits>
struct Counter {
    static constexpr std::uint32_t mask = (1U << Bits) - 1;

    std::uint32_t value = 0;
    std::uint32_t margin = 0;

    void set(std::uint32_t to) { value = margin = to & mask; }
    void add(std::uint32_t step) { value = (value + step) & mask; }
    /// Moves the margin, and returns to it.
    void add_to_margin(std::uint32_t step) { set(margin + step); }
    /// What an address modifier does.
    void modify(std::uint32_t step, bool returns, bool clears) {
        if (clears) return set(0);
        returns ? add_to_margin(step) : add(step);
    }
};

/// One thread's read-write counters, which say where the matrix and vector units work.
struct Rwc {
    Counter<6> src_a;
    Counter<6> src_b;
    Counter<10> dst;
    std::uint32_t fidelity_phase = 0;
    bool upper_modifiers = false;

    /// Applies an instruction's AddrMod field. The vector unit's instructions leave the fidelity phase.
    void modify(const ConfigView& config, std::uint32_t modifier, bool with_fidelity);
};

struct AdcChannel {
    Counter<18> x;
    Counter<13> y;
    Counter<8> z;
    Counter<8> w;
};

/// One thread's address counters. Channel 0 is a unit's input, and channel 1 its output.
struct Adc {
    using Channels = std::array<AdcChannel, 2>;

    std::array<Channels, 2> unpackers;
    Channels packers;
};

}  // namespace stripesim::coprocessor
