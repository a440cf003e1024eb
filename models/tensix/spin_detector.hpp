#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <span>

#include "models/riscv/hart.hpp"

namespace stripesim {

class Tensix;

/// Tells what a core's loop is waiting for: memory, the clock, or nothing that will come. While it is active
/// it must hear of every load from outside the core's local RAM. Where the loads do not tell, it looks ahead
/// with a `Rehearsal`.
class SpinDetector {
public:
    struct Load {
        Access access;
        std::uint32_t value = 0;
    };

    enum class Verdict : std::uint8_t {
        none,
        waiting,    ///< the core is back at the first of `loads()`, and has done nothing but look
        repeating,  ///< and each turn from now on is the same as that one
    };

    /// Whole turns of a loop.
    struct Skip {
        Cycle cycles = 0;
        std::uint64_t instructions = 0;
    };

    /// A loop that goes on for as long as nothing else changes memory.
    struct Spin {
        /// The last load from outside local RAM that a branch went on to test.
        std::optional<Access> polled;
        /// The words outside local RAM that it loads, and those that it changes.
        std::set<std::uint32_t> loaded;
        std::set<std::uint32_t> changed;
    };

    /// Before a load. After a verdict, `loads()` is the turn that has just ended.
    Verdict arrive(const Access& access, const Hart& hart);
    /// After a load that is to be watched, and before the hart takes its value.
    void record(const Access& access, std::uint32_t value, const Hart& hart);
    /// In place of those two, for a read of the wall clock. Returns the turns that the core would spend
    /// before its deadline, if it is in a loop that looks at nothing else.
    Skip read_clock(const Access& access, const Hart& hart, const Tensix& tile);

    /// Nothing if the core is getting somewhere. It rehearses thousands of instructions, so it is slow.
    static std::optional<Spin> foresee(const Hart& hart, const Tensix& tile);

    void reset() { count_ = 0; }

    bool active() const { return count_ > 0; }
    std::span<const Load> loads() const { return {loads_.data(), count_}; }
    std::uint64_t instructions_before_turn() const { return instructions_; }

private:
    bool same_state(const Hart& hart) const;

    std::array<Load, 8> loads_{};
    std::size_t count_ = 0;
    bool turn_ended_ = false;
    int turns_ = 0;
    /// The hart, as it was at the first load.
    Hart::Registers registers_{};
    std::uint64_t instructions_ = 0;
    std::uint64_t side_effects_ = 0;
    std::uint64_t predictor_updates_ = 0;
    /// The latest read of the wall clock, and how many in a row its instruction has made.
    std::uint32_t clock_reader_ = 0;
    int clock_reads_ = 0;
};

}  // namespace stripesim
