#include "models/tensix/wall_clock.hpp"

#include <algorithm>
#include <vector>

#include "models/riscv/arithmetic.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t wall_clock_live_high = 0xFFB121F4;
constexpr std::uint32_t wall_clock_high = 0xFFB121F8;

constexpr std::size_t longest_clock_turn = 32;
/// Far less than a lap of the low word, so that a comparison cannot flip and flip back within one skip.
constexpr Cycle longest_skip = Cycle{1} << 28;

class ClockOnlyBus : public Bus {
public:
    bool load(const Access& access, std::uint32_t& value) override {
        const auto time = read_wall_clock(access);
        value = time.value_or(0);
        return time.has_value();
    }
    bool store(const Access& /*access*/, std::uint32_t /*value*/) override { return false; }
    bool marker(const MarkerCall& /*marker*/) override { return false; }
    void misaligned(const Access& /*access*/, bool /*store*/) override {}
    void fault(const CoreFault& /*fault*/) override {}
};

/// A loop made of these can only compare the time with a deadline: once it has passed, it stays passed.
bool only_compares(Op op) {
    return op == Op::add || op == Op::sub || op == Op::slt || op == Op::sltu || op == Op::jal ||
           op == Op::fence || op == Op::polling_load || is_branch(op);
}

struct ClockTurn {
    Cycle cycles = 0;
    std::vector<std::uint32_t> path;

    bool operator==(const ClockTurn&) const = default;
};

/// The turn that the core would make if it were `later` by so many cycles; an empty one if it would do more.
ClockTurn rehearse_turn(const Hart& hart, Cycle later) {
    ClockOnlyBus bus;
    Hart copy = hart.rehearsal(bus);
    copy.skip(later, 0);
    ClockTurn turn;
    do {
        turn.path.push_back(copy.pc());
        if (turn.path.size() > longest_clock_turn) return {};
        if (!only_compares(copy.instruction().op) || !copy.run_one()) return {};
    } while (copy.pc() != hart.pc());
    if (copy.predictor_updates() != hart.predictor_updates()) return {};
    turn.cycles = copy.cycle() - hart.cycle() - later;
    return turn;
}

}  // namespace

std::optional<std::uint32_t> read_wall_clock(const Access& access) {
    if (access.address == wall_clock_low) return rv32::low_word(access.cycle);
    if (access.address != wall_clock_high && access.address != wall_clock_live_high) return std::nullopt;
    return rv32::high_word(access.cycle);
}

Skip skippable_clock_wait(const Hart& hart, Cycle last_cycle) {
    const ClockTurn turn = rehearse_turn(hart, 0);
    if (turn.cycles == 0) return {};
    const Cycle most_turns = std::min(longest_skip, last_cycle - hart.cycle()) / turn.cycles;
    const auto repeats_at = [&](Cycle turns) {
        return turns <= most_turns && rehearse_turn(hart, turns * turn.cycles) == turn;
    };
    Cycle turns = 0;
    Cycle stride = 1;
    for (; repeats_at(turns + stride); stride *= 2) turns += stride;
    while ((stride /= 2) > 0) {
        if (repeats_at(turns + stride)) turns += stride;
    }
    return {turns * turn.cycles, static_cast<std::uint64_t>(turns) * turn.path.size()};
}

}  // namespace stripesim
