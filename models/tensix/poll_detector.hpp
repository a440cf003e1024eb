#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/riscv/hart.hpp"

namespace stripesim {

/// Finds out whether a core is in a loop that will repeat exactly until memory changes. While it is active it
/// must hear of every load from outside the core's local RAM.
class PollDetector {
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

    /// Before a load. After a verdict, `loads()` is the turn that has just ended.
    Verdict arrive(const Access& access, const Hart& hart);
    /// After a load that is to be watched, and before the hart takes its value.
    void record(const Access& access, std::uint32_t value, const Hart& hart);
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
};

}  // namespace stripesim
