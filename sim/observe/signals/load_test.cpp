#include "sim/observe/signals/load_test.hpp"

#include <array>

#include "models/riscv/arithmetic.hpp"
#include "models/tensix/risc.hpp"

namespace stripesim {
namespace {

constexpr int most_steps_to_test = 24;
constexpr int most_steps_to_loop = 16;

/// Runs a few instructions on a copy of a core's registers, and follows one value through them.
class Walk {
public:
    Walk(const Risc& risc, std::uint32_t address, std::uint32_t value)
        : risc_(&risc),
          code_(&risc.hart()->code()),
          address_(address),
          first_(code_->index_of(risc.hart()->pc())),
          index_(first_ + 1),
          x_(risc.hart()->registers()) {
        const std::uint8_t rd = code_->instructions()[first_].rd;
        x_[rd] = value;
        slopes_[rd] = 1;
    }

    std::optional<LoadTest> test();

private:
    /// A register's slope is how it changes with the value. This one stands for a comparison's result.
    static constexpr std::int8_t outcome = 2;

    const Instruction& next() const { return code_->instructions()[index_]; }
    std::uint32_t operand() const { return x_[next().rs2] + next().immediate; }
    bool step();
    bool compute(const Instruction& in);
    bool load(const Instruction& in);
    bool go_to(std::uint32_t pc);
    bool is_taken() const;
    void compare(bool equality, std::uint32_t a, std::uint32_t b);
    int steps_back_to_word(bool taken) const;

    const Risc* risc_;
    const Code* code_;
    std::uint32_t address_;
    std::uint32_t first_;
    std::uint32_t index_;
    Hart::Registers x_;
    std::array<std::int8_t, sink_register + 1> slopes_{};
    bool truncated_ = false;
    std::optional<LoadTest> test_;
};

bool Walk::go_to(std::uint32_t pc) {
    index_ = code_->index_of(pc);
    return index_ < code_->size();
}

bool Walk::is_taken() const {
    const std::uint32_t a = x_[next().rs1];
    const std::uint32_t b = x_[next().rs2];
    switch (next().op) {
        case Op::beq: return a == b;
        case Op::bne: return a != b;
        case Op::blt: return rv32::as_signed(a) < rv32::as_signed(b);
        case Op::bge: return rv32::as_signed(a) >= rv32::as_signed(b);
        case Op::bltu: return a < b;
        default: return a >= b;
    }
}

/// An order is always tested as `a < b`, or as its opposite.
void Walk::compare(bool equality, std::uint32_t a, std::uint32_t b) {
    const int slope = slopes_[next().rs1] - slopes_[next().rs2];
    if (test_ || (slope != 1 && slope != -1)) return;
    const std::uint32_t distance = slope > 0 ? b - a : a - b + (equality ? 0 : 1);
    test_ = {equality, rv32::as_signed(distance), truncated_, {}};
}

bool Walk::compute(const Instruction& in) {
    const std::uint32_t a = x_[in.rs1];
    const std::uint32_t b = operand();
    const bool follows = slopes_[in.rs1] != 0 || slopes_[in.rs2] != 0;
    int slope = slopes_[in.rs1] + slopes_[in.rs2];
    std::uint32_t result = 0;
    bool keeps_slope = false;
    switch (in.op) {
        case Op::add:
        case Op::add_sp: result = a + b, keeps_slope = true; break;
        case Op::sub: result = a - b, slope = slopes_[in.rs1] - slopes_[in.rs2], keeps_slope = true; break;
        case Op::sll: result = a << b % 32, keeps_slope = b == 16; break;
        case Op::srl: result = a >> b % 32, keeps_slope = b == 16; break;
        case Op::sra: result = rv32::low_word(rv32::as_signed(a) >> b % 32), keeps_slope = b == 16; break;
        case Op::bit_and: result = a & b, keeps_slope = a == 0xFFFF || b == 0xFFFF; break;
        case Op::zext_h: result = a & 0xFFFF, keeps_slope = true; break;
        case Op::sext_h: result = rv32::sign_extend(a, 16), keeps_slope = true; break;
        case Op::bit_or: result = a | b; break;
        case Op::sh1add: result = (a << 1) + b; break;
        case Op::sh2add: result = (a << 2) + b; break;
        case Op::sh3add: result = (a << 3) + b; break;
        case Op::mul: result = a * b; break;
        case Op::bit_xor: result = a ^ b, compare(true, a, b); break;
        case Op::slt: result = rv32::as_signed(a) < rv32::as_signed(b) ? 1 : 0, compare(false, a, b); break;
        case Op::sltu:
            result = a < b ? 1 : 0;
            // `seqz` and `snez` test for zero.
            if (in.rs2 == 0 && b == 1) compare(true, a, 0);
            compare(in.rs1 == 0, a, b);
            break;
        default: return false;
    }
    if (follows && !test_ && !keeps_slope) return false;
    truncated_ |= follows && !test_ && in.op != Op::add && in.op != Op::sub;
    x_[in.rd] = result;
    slopes_[in.rd] = static_cast<std::int8_t>(follows && test_ ? outcome : slope);
    return true;
}

bool Walk::load(const Instruction& in) {
    const Access access{.address = x_[in.rs1] + in.immediate, .size = 1U << funct3(code_->word(index_)) % 4};
    const auto word = slopes_[in.rs1] == 0 ? risc_->peek(access.address) : std::nullopt;
    if (!word) return false;
    x_[in.rd] = access.part_of(*word);
    slopes_[in.rd] = 0;
    return true;
}

bool Walk::step() {
    const Instruction& in = next();
    if (is_branch(in.op) && is_taken()) return go_to(in.immediate);
    if (in.op == Op::jal || in.op == Op::jalr) {
        const std::uint32_t target = x_[in.rs1] + in.immediate;
        x_[in.rd] = code_->pc_at(index_ + 1);
        return go_to(target);
    }
    const bool changes_no_register =
        is_branch(in.op) || is_store(in.op) || in.op == Op::fence || in.op == Op::marker || in.op == Op::push;
    if (!changes_no_register && !(is_load(in.op) ? load(in) : compute(in))) return false;
    return ++index_ < code_->size();
}

/// From the branch, if this way leads straight to another look at the word; the same instruction's counts as
/// nearer. Otherwise more than any that does.
int Walk::steps_back_to_word(bool taken) const {
    constexpr int never_back = 3 * most_steps_to_loop;
    Walk walk = *this;
    walk.slopes_ = {};
    if (!walk.go_to(taken ? next().immediate : code_->pc_at(index_ + 1))) return never_back;
    for (int steps = 0; steps < most_steps_to_loop; ++steps) {
        const Instruction& in = walk.next();
        const std::uint32_t address = walk.x_[in.rs1] + in.immediate;
        if (is_load(in.op) && address == address_)
            return steps + (walk.index_ == first_ ? 0 : most_steps_to_loop);
        if (((is_load(in.op) || is_store(in.op)) && address < local_ram_address) || !walk.step()) break;
    }
    return never_back;
}

std::optional<LoadTest> Walk::test() {
    for (int steps = 0; steps < most_steps_to_test && index_ < code_->size(); ++steps) {
        const Instruction& in = next();
        if (!is_branch(in.op) || (slopes_[in.rs1] == 0 && slopes_[in.rs2] == 0)) {
            if (!step()) break;
            continue;
        }
        compare(in.op == Op::beq || in.op == Op::bne, x_[in.rs1], x_[in.rs2]);
        if (!test_ || address_ >= local_ram_address) return test_;
        const int this_way = steps_back_to_word(is_taken());
        const int other_way = steps_back_to_word(!is_taken());
        if (this_way != other_way) test_->passes = this_way > other_way;
        return test_;
    }
    return std::nullopt;
}

}  // namespace

std::optional<LoadTest> test_of_load(const Risc& risc, std::uint32_t address, std::uint32_t value) {
    return Walk(risc, address, value).test();
}

}  // namespace stripesim
