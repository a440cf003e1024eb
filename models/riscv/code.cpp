#include "models/riscv/code.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <optional>
#include <utility>

namespace stripesim {
namespace {

constexpr std::uint32_t longest_polling_loop = 32;
constexpr std::uint32_t longest_flag_test = 12;
constexpr std::size_t longest_use_search = 128;
constexpr std::size_t return_address = 1;
constexpr std::size_t return_value = 10;

using RegisterSet = std::bitset<sink_register + 1>;

/// All but the temporaries, and the arguments that return nothing.
constexpr RegisterSet outlives_return{0x0FFC0F1F};

bool is_call(const Instruction& instruction) {
    return (instruction.op == Op::jal || instruction.op == Op::jalr) && instruction.rd != sink_register;
}

bool has_fixed_target(const Instruction& instruction) {
    return is_branch(instruction.op) || (instruction.op == Op::jal && !is_call(instruction));
}

bool may_leave_function(const Instruction& instruction) {
    if (instruction.op == Op::marker) return instruction.immediate == marker_code::halt;
    return instruction.op >= Op::trap || (instruction.op == Op::jalr && !is_call(instruction));
}

}  // namespace

Code::Code(std::uint32_t base, std::span<const std::uint8_t> bytes, const CoreSpec& spec)
    : base_(base),
      words_(bytes.size() / 4),
      feeds_branch_(words_.size()),
      is_ignored_(words_.size()),
      can_return_(words_.size()) {
    for (std::uint32_t index = 0; index < size(); ++index) {
        std::memcpy(&words_[index], &bytes[std::size_t{4} * index], 4);
        const Instruction instruction = decode(words_[index], pc_at(index), spec);
        const bool cut_short = instruction.op == Op::marker && index + funct3(words_[index]) >= size();
        instructions_.push_back(cut_short ? Instruction{} : instruction);
    }
    instructions_.push_back({Op::end_of_code});
    mark_polling_loads();
    mark_ways_out();
    for (std::uint32_t index = 0; index < size(); ++index) {
        feeds_branch_[index] = is_load(instructions_[index].op) && result_reaches_branch(index);
        is_ignored_[index] =
            is_load(instructions_[index].op) && funct3(words_[index]) % 4 < 2 && !result_may_be_used(index);
    }
}

bool Code::is_in(CodeMemory memory) const {
    return std::memcmp(memory.from(base_).data(), words_.data(), range().size) == 0;
}

/// A loop that stores nothing, and carries no register from one turn to the next, repeats itself until memory
/// changes.
bool Code::is_polling_loop(std::uint32_t first, std::uint32_t last) const {
    RegisterSet written;
    RegisterSet read_first;
    for (std::uint32_t index = first; index <= last; ++index) {
        const Instruction& instruction = instructions_[index];
        const Op op = instruction.op;
        if (is_store(op) || op == Op::push || op == Op::atomic || op == Op::jalr || is_call(instruction))
            return false;
        for (const std::uint8_t source : {instruction.rs1, instruction.rs2}) {
            if (!written[source]) read_first.set(source);
        }
        written.set(instruction.rd);
    }
    return (written & read_first).none();
}

void Code::mark_polling_loads() {
    for (std::uint32_t last = 0; last < size(); ++last) {
        if (!has_fixed_target(instructions_[last])) continue;
        const std::uint32_t first = index_of(instructions_[last].immediate);
        if (first > last || last - first >= longest_polling_loop || !is_polling_loop(first, last)) continue;
        // A jump back to code that jumps away again closes no loop.
        const auto jumps_away = [](const Instruction& instruction) { return instruction.op == Op::jal; };
        if (std::any_of(&instructions_[first], &instructions_[last], jumps_away)) continue;
        for (std::uint32_t index = first; index < last; ++index) {
            if (is_load(instructions_[index].op)) instructions_[index].op = Op::polling_load;
        }
    }
}

bool Code::result_reaches_branch(std::uint32_t index) const {
    RegisterSet derived;
    derived.set(instructions_[index].rd);
    for (std::uint32_t step = 0; step < longest_flag_test && ++index < size(); ++step) {
        const Instruction& instruction = instructions_[index];
        const bool uses = derived[instruction.rs1] || derived[instruction.rs2];
        if (uses && is_branch(instruction.op)) return true;
        // The caller may test what a function returns.
        if (instruction.op == Op::jalr && !is_call(instruction)) return derived[return_value];
        derived[instruction.rd] = uses && !is_load(instruction.op);
        if (instruction.op == Op::jal) index = index_of(instruction.immediate) - 1;
    }
    return false;
}

bool Code::result_may_be_used(std::uint32_t load) const {
    const std::uint8_t result = instructions_[load].rd;
    std::vector<std::uint32_t> reached{load + 1};
    const auto reach = [&](std::uint32_t index) {
        if (std::ranges::count(reached, index) == 0) reached.push_back(index);
    };
    for (std::size_t visited = 0; visited < reached.size(); ++visited) {
        const std::uint32_t index = reached[visited];
        if (index >= size() || visited == longest_use_search) return true;
        const Instruction& next = instructions_[index];
        if (next.rs1 == result || next.rs2 == result || is_call(next) || next.op >= Op::csr) return true;
        if (next.op == Op::jalr && (next.rs1 != return_address || outlives_return[result])) return true;
        if (next.rd == result || next.op == Op::jalr) continue;
        if (has_fixed_target(next)) reach(index_of(next.immediate));
        if (next.op != Op::jal) reach(index + 1);
    }
    return false;
}

bool Code::is_retested(std::uint32_t pc) const {
    if (!feeds_branch(pc)) return false;
    const Instruction& load = instructions_[index_of(pc)];
    if (load.op == Op::polling_load) return true;
    struct Visit {
        std::uint32_t index = 0;
        std::uint32_t distance = 0;
        /// For the registers that are known to point near the word, what to add to reach it.
        std::array<std::optional<std::uint32_t>, sink_register + 1> offsets;
    };
    Visit first{index_of(pc), 0, {}};
    first.offsets[load.rs1] = load.immediate;
    for (std::vector<Visit> pending{first}; !pending.empty();) {
        auto [index, distance, offsets] = pending.back();
        pending.pop_back();
        if (index >= size() || distance > longest_flag_test || may_leave_function(instructions_[index]))
            continue;
        const Instruction& next = instructions_[index];
        const std::optional<std::uint32_t> offset = offsets[next.rs1];
        if (distance > 0 && feeds_branch_[index] && offset == next.immediate) return true;
        const bool steps = offset && next.op == Op::add && next.rs2 == 0;
        offsets[next.rd] = steps ? std::optional(*offset - next.immediate) : std::nullopt;
        if (has_fixed_target(next)) pending.push_back({index_of(next.immediate), distance + 1, offsets});
        if (next.op != Op::jal || is_call(next)) pending.push_back({index + 1, distance + 1, offsets});
    }
    return false;
}

void Code::mark_ways_out() {
    const auto leads_out = [this](std::uint32_t index) { return index >= size() || can_return_[index]; };
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::uint32_t index = size(); index-- > 0;) {
            const Instruction& instruction = instructions_[index];
            const bool by_jump = has_fixed_target(instruction) && leads_out(index_of(instruction.immediate));
            const bool by_next = (instruction.op != Op::jal || is_call(instruction)) && leads_out(index + 1);
            if (can_return_[index] || !(may_leave_function(instruction) || by_jump || by_next)) continue;
            can_return_[index] = true;
            changed = true;
        }
    }
}

}  // namespace stripesim
