#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/riscv/arithmetic.hpp"
#include "models/riscv/hart.hpp"

namespace stripesim {

/// A hart's inner loop. It executes the common instructions, and stops before any other for `Hart::step`.
/// Everything is inlined into `run`, so that the members live in host registers.
template <bool Logged, bool Cached>
class Hart::Pipeline {
public:
    [[gnu::flatten, gnu::noinline]] static void run(Hart& hart, Cycle limit) {
        Pipeline pipeline(hart, limit);
        while (pipeline.cycle_ < limit && pipeline.advance()) {
        }
        hart.index_ = static_cast<std::uint32_t>(pipeline.index_);
        hart.cycle_ = pipeline.cycle_;
        hart.instructions_ = pipeline.instructions_;
    }

private:
    Pipeline(Hart& hart, Cycle limit)
        : hart_(hart),
          limit_(limit),
          code_(hart.code().instructions()),
          profile_(hart.running_.cycles.data()),
          index_(hart.index_),
          cycle_(hart.cycle_),
          instructions_(hart.instructions_) {}

    bool advance() {
        using namespace rv32;
        if constexpr (Cached) fetch();
        const Instruction& in = code_[index_];
        const std::uint32_t a = hart_.x_[in.rs1];
        const std::uint32_t rs2 = hart_.x_[in.rs2];
        const std::uint32_t b = rs2 + in.immediate;
        issue_ = std::max(cycle_, std::max(hart_.ready_[in.rs1], hart_.ready_[in.rs2]));
        switch (in.op) {
            case Op::add: return pointer(a + b, origin_a() + origin_b());
            case Op::sub: return pointer(a - b, origin_a() - origin_b());
            case Op::sll: return result(a << (b % 32));
            case Op::slt: return result(as_signed(a) < as_signed(b) ? 1 : 0);
            case Op::sltu: return result(a < b ? 1 : 0);
            case Op::bit_xor: return result(a ^ b);
            case Op::srl: return result(a >> (b % 32));
            case Op::sra: return result(low_word(as_signed(a) >> (b % 32)));
            case Op::bit_or: return pointer(a | b, origin_a() + origin_b());
            case Op::bit_and:
                return pointer(a & b, (rounds_down(b) ? origin_a() : 0) + (rounds_down(a) ? origin_b() : 0));
            case Op::mul: return product(a * b);
            case Op::mulh: return product(high_word(widen(a) * widen(b)));
            case Op::mulhsu: return product(high_word(widen(a) * b));
            case Op::mulhu: return product(static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32));
            case Op::div: return divide<quotient>(widen(a), widen(b));
            case Op::divu: return divide<quotient>(a, b);
            case Op::rem: return divide<rv32::remainder>(widen(a), widen(b));
            case Op::remu: return divide<rv32::remainder>(a, b);
            case Op::sh1add: return pointer((a << 1) + b, origin_b());
            case Op::sh2add: return pointer((a << 2) + b, origin_b());
            case Op::sh3add: return pointer((a << 3) + b, origin_b());
            case Op::andn: return result(a & ~b);
            case Op::orn: return result(a | ~b);
            case Op::xnor: return result(~(a ^ b));
            case Op::min: return result(rv32::min(a, b));
            case Op::minu: return result(std::min(a, b));
            case Op::max: return result(rv32::max(a, b));
            case Op::maxu: return result(std::max(a, b));
            case Op::rol: return result(std::rotl(a, as_signed(b % 32)));
            case Op::ror: return result(std::rotr(a, as_signed(b % 32)));
            case Op::clz: return result(low_word(std::countl_zero(a)));
            case Op::ctz: return result(low_word(std::countr_zero(a)));
            case Op::cpop: return result(low_word(std::popcount(a)));
            case Op::sext_b: return result(sign_extend(a, 8));
            case Op::sext_h: return result(sign_extend(a, 16));
            case Op::zext_h: return result(a & 0xFFFF);
            case Op::orc_b: return result(or_combine_bytes(a));
            case Op::rev8: return result(__builtin_bswap32(a));
            case Op::add_sp: return a + b >= hart_.watch_.stack_limit && result(a + b);
            case Op::sub_sp: return a - b >= hart_.watch_.stack_limit && result(a - b);
            case Op::beq: return branch(a == rs2);
            case Op::bne: return branch(a != rs2);
            case Op::blt: return branch(as_signed(a) < as_signed(rs2));
            case Op::bge: return branch(as_signed(a) >= as_signed(rs2));
            case Op::bltu: return branch(a < rs2);
            case Op::bgeu: return branch(a >= rs2);
            case Op::jal: return jump<false>(in.immediate);
            case Op::jalr: return jump<true>((a + in.immediate) & ~1U);
            case Op::lb: return load<std::int8_t>(a + in.immediate);
            case Op::lh: return load<std::int16_t>(a + in.immediate);
            case Op::lw: return load<std::uint32_t>(a + in.immediate);
            case Op::lbu: return load<std::uint8_t>(a + in.immediate);
            case Op::lhu: return load<std::uint16_t>(a + in.immediate);
            case Op::sb: return store(a + in.immediate, static_cast<std::uint8_t>(rs2));
            case Op::sh: return store(a + in.immediate, static_cast<std::uint16_t>(rs2));
            case Op::sw: return store(a + in.immediate, rs2);
            case Op::fence:
                if constexpr (Cached) hart_.data_cache_.flush();
                return retire(hart_.spec_.fence_cycles, index_ + 1);
            default: return false;
        }
    }

    void fetch() {
        InstructionCache& cache = hart_.instruction_cache_;
        if (cache.is_in_current_line(pc()) || !cache.exists() || pc() >= hart_.setup_.l1.size()) return;
        const Cycle fetched = cache.fetch(pc(), cycle_);
        profile_[index_] += fetched - cycle_;
        cycle_ = fetched;
    }

    bool retire(int cycles, std::size_t next) {
        profile_[index_] += issue_ + cycles - cycle_;
        cycle_ = issue_ + cycles;
        index_ = next;
        ++instructions_;
        return true;
    }

    Origin origin_a() const { return hart_.origins_[code_[index_].rs1]; }
    Origin origin_b() const { return hart_.origins_[code_[index_].rs2]; }
    static bool rounds_down(std::uint32_t mask) { return mask >= 0xFFFF0000; }

    void set_destination(std::uint32_t value, Origin origin) {
        const std::uint8_t rd = code_[index_].rd;
        hart_.x_[rd] = value;
        if constexpr (Logged) hart_.origins_[rd] = origin;
    }

    int issue_cycles() const { return hart_.spec_.is_hastened ? 0 : 1; }

    bool result(std::uint32_t value) { return result(value, issue_cycles()); }

    bool result(std::uint32_t value, int cycles) {
        set_destination(value, 0);
        return retire(cycles, index_ + 1);
    }

    bool pointer(std::uint32_t value, Origin origin) {
        set_destination(value, origin);
        return retire(issue_cycles(), index_ + 1);
    }

    bool late_result(std::uint32_t value, int latency, Origin origin = 0) {
        hart_.ready_[code_[index_].rd] = issue_ + latency;
        return pointer(value, origin);
    }

    bool product(std::uint32_t value) {
        const int cycles = hart_.spec_.multiply_cycles;
        return hart_.spec_.multiply_blocks ? result(value, cycles) : late_result(value, cycles);
    }

    template <auto Operation>
    bool divide(std::int64_t a, std::int64_t b) {
        return result(Operation(a, b), rv32::divide_cycles(a, b, hart_.spec_));
    }

    /// A target in other code is reached by way of the end of this code, where the pipeline stops.
    bool aim(std::uint32_t target, std::size_t& next) {
        next = hart_.code().index_of(target);
        if (next < hart_.code().size()) [[likely]]
            return true;
        if (!hart_.may_run(target)) return false;
        hart_.far_target_ = target;
        hart_.far_source_ = pc();
        next = hart_.code().size();
        return true;
    }

    bool branch(bool taken) {
        std::size_t next = index_ + 1;
        if (taken && !aim(code_[index_].immediate, next)) return false;
        std::uint16_t& counter = hart_.running_.history[index_];
        if (counter == (taken ? 3 : 0)) return retire(1, next);
        const bool predicted = (counter >= 2) == taken;
        counter = static_cast<std::uint16_t>(counter + (taken ? 1 : -1));
        ++hart_.predictor_updates_;
        return retire(predicted ? 1 : hart_.spec_.mispredict_cycles, next);
    }

    template <bool Indirect>
    bool jump(std::uint32_t target) {
        std::size_t next = 0;
        if (!aim(target, next)) return false;
        set_destination(pc() + 4, 0);
        if (!hart_.watch_.lacks_line(pc())) hart_.caller_ = pc();
        if (!Indirect && next == index_) [[unlikely]]
            return park();
        const auto predicted = static_cast<std::uint16_t>(target / 4);
        if (!Indirect || std::exchange(hart_.running_.history[index_], predicted) == predicted)
            return retire(1, next);
        ++hart_.predictor_updates_;
        return retire(hart_.spec_.mispredict_cycles, next);
    }

    /// A jump to itself, in which firmware waits to be reset, takes all its turns at once.
    bool park() {
        const auto turns = static_cast<int>(std::clamp<Cycle>(limit_ - cycle_, 1, 1 << 30));
        instructions_ += static_cast<std::uint64_t>(turns - 1);
        return retire(turns, index_);
    }

    template <class Value>
    bool load(std::uint32_t address) {
        const HartSetup& setup = hart_.setup_;
        constexpr bool tracked = Logged && sizeof(Value) == 4;
        Value value{};
        if (address % sizeof value != 0) return false;
        if (holds(setup.local_ram, address - local_ram_address, sizeof value)) {
            std::memcpy(&value, &setup.local_ram[address - local_ram_address], sizeof value);
            const Origin origin = tracked ? hart_.watch_.local_origins[(address - local_ram_address) / 4] : 0;
            return late_result(rv32::low_word(value), hart_.spec_.local_load_cycles, origin);
        }
        if (!enter_l1(address, sizeof value, false)) return false;
        std::memcpy(&value, &setup.l1[address], sizeof value);
        return late_result(
            rv32::low_word(value),
            Cached ? hart_.l1_load_cycles(pc(), address, sizeof value, issue_) : hart_.spec_.l1_load_cycles,
            tracked ? hart_.watch_.l1_origins.at(address) : 0);
    }

    template <class Value>
    bool store(std::uint32_t address, Value value) {
        const HartSetup& setup = hart_.setup_;
        if (address % sizeof value != 0) return false;
        if (holds(setup.local_ram, address - local_ram_address, sizeof value)) {
            std::uint8_t* bytes = &setup.local_ram[address - local_ram_address];
            hart_.side_effects_ += std::memcmp(bytes, &value, sizeof value) != 0 ? 1 : 0;
            std::memcpy(bytes, &value, sizeof value);
            if constexpr (Logged) hart_.watch_.local_origins[(address - local_ram_address) / 4] = origin_b();
            return retire(1, index_ + 1);
        }
        if (hart_.guarded_[0].holds(address) || hart_.guarded_[1].holds(address)) return false;
        if (!enter_l1(address, sizeof value, true)) return false;
        issue_ = hart_.store_port_.take(address, sizeof value, issue_);
        if constexpr (Cached) hart_.data_cache_.store(address);
        ++hart_.side_effects_;
        std::memcpy(&setup.l1[address], &value, sizeof value);
        return retire(1, index_ + 1);
    }

    bool enter_l1(std::uint32_t address, std::uint32_t size, bool store) {
        if (!holds(hart_.setup_.l1, address, size) || issue_ >= hart_.l1_horizon_) return false;
        if constexpr (Logged) {
            if (hart_.watch_.log->full()) return false;
            hart_.watch_.log->add(hart_.users_pc(pc()), address, size, store, issue_, origin_a());
        }
        return true;
    }

    static bool holds(std::span<std::uint8_t> memory, std::uint32_t offset, std::size_t size) {
        return offset + size <= memory.size();
    }

    std::uint32_t pc() const { return hart_.code().pc_at(static_cast<std::uint32_t>(index_)); }

    Hart& hart_;
    Cycle limit_;
    const Instruction* code_;
    Cycle* profile_;
    std::size_t index_;
    Cycle cycle_;
    /// When the present instruction has its operands.
    Cycle issue_ = 0;
    std::uint64_t instructions_;
};

}  // namespace stripesim
