#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/instruction.hpp"
#include "models/support/generation.hpp"

namespace stripesim::coprocessor {

/// Some bits of one configuration word, as tt-metal's cfg_defines.h places them. With no width, the chip has
/// no such field, and it reads as zero.
struct BitRange {
    std::uint16_t word = 0;
    std::uint8_t first = 0;
    std::uint8_t width = 0;
};

/// A field's place on each chip.
template <class Space>
struct FieldOf {
    BitRange wormhole;
    BitRange blackhole;

    constexpr BitRange on(Generation generation) const {
        return generation == Generation::wormhole ? wormhole : blackhole;
    }
};

/// Of the two banks that the threads share, and of each thread's own words.
using ConfigField = FieldOf<struct SharedSpace>;
using ThreadField = FieldOf<struct ThreadSpace>;

/// The backend's configuration. The words from `first_global_word` on are the same in both banks.
struct Config {
    using Bank = std::array<std::uint32_t, 224>;
    using ThreadWords = std::array<std::uint16_t, 68>;

    std::array<Bank, 2> banks{};
    std::array<ThreadWords, thread_count> threads{};

    std::uint32_t bank_of(std::uint32_t thread) const { return threads[thread][0] & 1U; }
};

/// The configuration as one thread's instructions see it.
class ConfigView {
public:
    ConfigView(const Config& config, Generation generation, std::uint32_t thread)
        : bank_(config.banks[config.bank_of(thread)]),
          own_(config.threads[thread]),
          generation_(generation) {}

    /// `words` is added to the field's word, for the blocks of fields that repeat.
    std::uint32_t operator()(const ConfigField& field, std::uint32_t words = 0) const {
        const BitRange range = field.on(generation_);
        return bits_of(bank_[range.word + words], range);
    }
    std::uint32_t operator()(const ThreadField& field, std::uint32_t words = 0) const {
        const BitRange range = field.on(generation_);
        return bits_of(own_[range.word + words], range);
    }

private:
    static std::uint32_t bits_of(std::uint64_t word, BitRange range) {
        return static_cast<std::uint32_t>(word >> range.first & ((std::uint64_t{1} << range.width) - 1));
    }

    const Config::Bank& bank_;
    const Config::ThreadWords& own_;
    Generation generation_;
};

}  // namespace stripesim::coprocessor
