// What the spin detector finds out by rehearsing a core.
#include <bit>
#include <bitset>
#include <tuple>
#include <utility>

#include "models/tensix/rehearsal.hpp"
#include "models/tensix/spin_detector.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {
namespace {

/// Working out how long a busy-wait will last costs as much as running some turns of it.
constexpr int clock_reads_before_skip = 32;
constexpr int clock_reads_after_refusal = 1024;
constexpr std::size_t longest_clock_turn = 32;
/// Far less than a lap of the low word, so that a comparison cannot flip and flip back within one skip.
constexpr Cycle longest_skip = Cycle{1} << 28;
constexpr std::uint32_t foreseen_steps = 16384;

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
ClockTurn rehearse_turn(const Hart& hart, const Tensix& tile, Cycle later) {
    Rehearsal rehearsal(hart, tile, later);
    const Hart& copy = rehearsal.hart();
    ClockTurn turn;
    do {
        turn.path.push_back(copy.pc());
        if (turn.path.size() > longest_clock_turn) return {};
        if (!only_compares(copy.instruction().op) || !rehearsal.step()) return {};
    } while (copy.pc() != hart.pc());
    if (!rehearsal.loaded().empty() || copy.predictor_updates() != hart.predictor_updates()) return {};
    turn.cycles = copy.cycle() - hart.cycle() - later;
    return turn;
}

SpinDetector::Skip turns_before_deadline(const Hart& hart, const Tensix& tile) {
    const ClockTurn turn = rehearse_turn(hart, tile, 0);
    if (turn.cycles == 0) return {};
    const Cycle most_turns = std::min(longest_skip, tile.site().horizon - hart.cycle()) / turn.cycles;
    const auto repeats_at = [&](Cycle turns) {
        return turns <= most_turns && rehearse_turn(hart, tile, turns * turn.cycles) == turn;
    };
    Cycle turns = 0;
    Cycle stride = 1;
    for (; repeats_at(turns + stride); stride *= 2) turns += stride;
    while ((stride /= 2) > 0) {
        if (repeats_at(turns + stride)) turns += stride;
    }
    return {turns * turn.cycles, static_cast<std::uint64_t>(turns) * turn.path.size()};
}

/// Follows which values change from one turn of a loop to the next, and where they go.
class ValueFlow {
public:
    /// Before the core executes its next instruction.
    void follow(const Hart& hart) {
        const Instruction& instruction = hart.instruction();
        const std::pair operands{hart.registers()[instruction.rs1], hart.registers()[instruction.rs2]};
        const auto [previous, is_new] = previous_.try_emplace(hart.pc(), operands);
        const bool a_varies = varies_[instruction.rs1] || previous->second.first != operands.first;
        bool varies = a_varies || varies_[instruction.rs2] || previous->second.second != operands.second;
        previous->second = operands;

        const std::uint32_t address = operands.first + instruction.immediate;
        if (is_store(instruction.op)) {
            remember_store(address, {operands.second, varies});
        } else if (const auto stored = stored_.find(address);
                   is_load(instruction.op) && stored != stored_.end()) {
            varies |= stored->second.varies;
        }
        varies_[instruction.rd] = varies;

        const bool steers = is_branch(instruction.op) || instruction.op == Op::jalr;
        // A store that walks through memory ends at a flag or at a fault.
        may_leave |= is_new || (steers && varies) || (is_store(instruction.op) && a_varies);
        if (instruction.op == Op::atomic) remember_store(address, {++atomics_, true});
    }

    /// Whether it has met a new instruction, or a value that changes has steered it.
    bool may_leave = false;
    /// Of all that it has stored.
    std::uint64_t memory_digest = 0;

private:
    struct Stored {
        std::uint32_t value = 0;
        bool varies = false;
    };

    static std::uint64_t digest_of(std::uint32_t address, std::uint32_t value) {
        const std::uint64_t mixed = (std::uint64_t{address} << 32 | value) * 0x9E3779B97F4A7C15;
        return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
    }

    void remember_store(std::uint32_t address, Stored stored) {
        const auto [known, is_new] = stored_.try_emplace(address, stored);
        if (!is_new) memory_digest ^= digest_of(address, known->second.value);
        memory_digest ^= digest_of(address, stored.value);
        known->second = stored;
    }

    std::unordered_map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> previous_;
    std::bitset<sink_register + 1> varies_;
    std::unordered_map<std::uint32_t, Stored> stored_;
    std::uint32_t atomics_ = 0;
};

std::optional<Access> tested_load(const Hart& hart, const Tensix& tile) {
    const Instruction& next = hart.instruction();
    const std::uint32_t address = hart.registers()[next.rs1] + next.immediate;
    const bool is_local = address - local_ram_address < tile.site().spec.local_ram_bytes;
    if (!is_load(next.op) || is_local || !hart.code().feeds_branch(hart.pc())) return std::nullopt;
    return Access{.pc = hart.pc(), .address = address & ~3U};
}

}  // namespace

SpinDetector::Skip SpinDetector::read_clock(const Access& access, const Hart& hart, const Tensix& tile) {
    reset();
    if (!access.timed || tile.site().stepwise || access.address != tile_register::wall_clock_low) return {};
    if (std::exchange(clock_reader_, access.pc) != access.pc) clock_reads_ = 0;
    if (++clock_reads_ < clock_reads_before_skip) return {};
    const Skip skip = turns_before_deadline(hart, tile);
    clock_reads_ = skip.cycles > 0 ? 0 : -clock_reads_after_refusal;
    return skip;
}

/// A core spins if its whole state comes round again, or if the values that do change, such as a count of the
/// turns, never reach a branch.
std::optional<SpinDetector::Spin> SpinDetector::foresee(const Hart& hart, const Tensix& tile) {
    Rehearsal rehearsal(hart, tile);
    const Hart& copy = rehearsal.hart();
    ValueFlow flow;
    Spin spin;
    bool reads_counter = false;
    const auto state = [&] { return std::tuple(copy.pc(), copy.registers(), flow.memory_digest); };
    auto checkpoint = state();
    for (std::uint32_t steps = 1;; ++steps) {
        if (const auto load = tested_load(copy, tile)) spin.polled = load;
        reads_counter |= copy.instruction().op == Op::csr;
        flow.follow(copy);
        if (!rehearsal.step()) return std::nullopt;
        const bool timeless = !reads_counter && !rehearsal.has_read_clock();
        if (timeless && copy.pc() == std::get<0>(checkpoint) && state() == checkpoint) break;
        // Brent's cycle detection: the checkpoint moves at each power of two.
        if (std::has_single_bit(steps)) checkpoint = state();
        // The first half is for the core to settle into its loop, and for what varies to show.
        if (steps == foreseen_steps / 2) flow.may_leave = false;
        if (steps < foreseen_steps) continue;
        if (flow.may_leave) return std::nullopt;
        break;
    }
    spin.loaded = rehearsal.loaded();
    for (const auto& [word, value] : rehearsal.changed()) spin.changed.insert(word);
    return spin;
}

}  // namespace stripesim
