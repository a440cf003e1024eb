#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "models/riscv/hart.hpp"

namespace stripesim {

/// Follows a core for some thousands of instructions, to tell whether it will spin for as long as nothing
/// else changes memory. It will if its whole state comes round again, or if the values that do change, such
/// as a count of the turns, never reach a branch.
class LoopProbe {
public:
    enum class Verdict : std::uint8_t { open, spinning, working };

    /// An instruction, and the registers that it is about to read.
    struct Step {
        std::uint32_t pc = 0;
        Instruction instruction;
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    static Step next_step(const Hart& hart);
    /// Once the core has executed the step.
    void observe(const Step& step, const Hart& hart);
    void notice_clock_read() { reads_clock_ = true; }

    Verdict verdict() const { return verdict_; }
    bool has_started() const { return steps_ > 0; }
    /// The last load from outside local RAM that a branch went on to test.
    const std::optional<Access>& polled() const { return polled_; }

private:
    struct Stored {
        std::uint32_t value = 0;
        bool varies = false;
    };
    struct State {
        std::uint32_t pc = 0;
        Hart::Registers registers{};
        std::uint64_t memory_digest = 0;

        bool operator==(const State&) const = default;
    };

    void follow_values(const Step& step);
    void remember_store(std::uint32_t address, Stored stored);
    bool state_recurs(const Hart& hart);

    Verdict verdict_ = Verdict::open;
    std::uint32_t steps_ = 0;
    std::optional<Access> polled_;

    std::unordered_map<std::uint32_t, Step> previous_;
    std::bitset<sink_register + 1> varies_;
    std::unordered_map<std::uint32_t, Stored> stored_;
    bool may_leave_ = false;

    std::uint64_t memory_digest_ = 0;
    State checkpoint_;
    bool reads_clock_ = false;
};

}  // namespace stripesim
