#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "models/clock/cycle.hpp"

/// A core's caches, as far as they cost time. A core always sees memory as it is.
namespace stripesim {

/// L1 is read 16 bytes at a time.
constexpr std::uint32_t cache_line_of(std::uint32_t address) { return address / 16; }
inline constexpr std::uint32_t no_cache_line = ~0U;

/// Two ways, of which the less recently used is replaced.
class InstructionCache {
public:
    /// A miss takes `miss_cycles`. The prefetcher has the lines after it `prefetch_cycles` apart; with 0 it
    /// is off.
    InstructionCache(std::uint32_t bytes, int miss_cycles, int prefetch_cycles)
        : sets_(bytes / 32, {no_cache_line, no_cache_line}),
          miss_cycles_(miss_cycles),
          prefetch_cycles_(prefetch_cycles) {}

    bool exists() const { return !sets_.empty(); }
    bool is_in_current_line(std::uint32_t pc) const { return cache_line_of(pc) == current_; }
    std::uint64_t misses() const { return misses_; }

    /// When an instruction that is wanted at `cycle` is there.
    Cycle fetch(std::uint32_t pc, Cycle cycle) {
        current_ = cache_line_of(pc);
        auto& [recent, older] = sets_[current_ % sets_.size()];
        if (recent == current_) return cycle;
        if (std::exchange(older, std::exchange(recent, current_)) == current_) return cycle;
        const bool is_prefetched =
            std::exchange(last_missed_, current_) + 1 == current_ && prefetch_cycles_ > 0;
        ++misses_;
        filled_ = is_prefetched ? std::clamp(filled_ + prefetch_cycles_, cycle, cycle + miss_cycles_)
                                : cycle + miss_cycles_;
        return filled_;
    }

    void invalidate() {
        std::ranges::fill(sets_, std::array{no_cache_line, no_cache_line});
        current_ = last_missed_ = no_cache_line;
    }

private:
    std::vector<std::array<std::uint32_t, 2>> sets_;
    int miss_cycles_;
    int prefetch_cycles_;
    std::uint32_t current_ = no_cache_line;
    std::uint32_t last_missed_ = no_cache_line;
    Cycle filled_ = 0;
    std::uint64_t misses_ = 0;
};

/// Blackhole's L0: the last few lines of L1 that were loaded. A store evicts its line, and a fence all of
/// them.
class DataCache {
public:
    /// A `stale` hit would give a card's core bytes that something else has since replaced.
    enum class Found : std::uint8_t { miss, hit, stale };

    DataCache(std::uint32_t lines, bool is_on) : is_on(is_on), lines_(lines) {}

    bool is_used() const { return is_on && !lines_.empty(); }

    Found load(std::uint32_t address, std::uint32_t size, const std::uint8_t* l1) {
        if (!is_used()) return Found::miss;
        const auto line =
            std::ranges::find(lines_.begin(), lines_.end() - 1, cache_line_of(address), &Line::number);
        Found found = std::exchange(line->number, cache_line_of(address)) == cache_line_of(address)
                          ? Found::hit
                          : Found::miss;
        if (found == Found::hit && std::memcmp(&line->bytes[address % 16], l1 + address, size) != 0)
            found = Found::stale;
        if (found != Found::hit) std::memcpy(line->bytes.data(), l1 + (address - address % 16), 16);
        std::rotate(lines_.begin(), line, line + 1);
        return found;
    }
    void store(std::uint32_t address) {
        for (Line& line : lines_) {
            if (line.number == cache_line_of(address)) line.number = no_cache_line;
        }
    }
    void flush() {
        for (Line& line : lines_) line.number = no_cache_line;
    }

    bool is_on;

private:
    struct Line {
        std::uint32_t number = no_cache_line;
        std::array<std::uint8_t, 16> bytes{};
    };

    /// The most recently used comes first.
    std::vector<Line> lines_;
};

}  // namespace stripesim
