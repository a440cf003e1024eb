#include "models/riscv/hart.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "models/riscv/arithmetic.hpp"
#include "models/riscv/pipeline.hpp"

namespace stripesim {
namespace {

/// Blackhole's cfg0. Of its bits, only the one that turns the data cache off changes any time here.
constexpr std::uint32_t settings_csr = 0x7C0;
constexpr std::uint32_t data_cache_off = 1U << 3;
constexpr std::size_t most_dropped_codes = 8;
constexpr AddressRange coprocessor_registers{0xFFE00000, 0x100000};
constexpr AddressRange coprocessor_sync_registers{0xFFE80000, 0x70000};

Access aligned(Access access) {
    access.address &= ~(access.size - 1);
    return access;
}

}  // namespace

Hart::Hart(const CoreSpec& spec, const HartSetup& setup, Bus& bus)
    : cycle_(setup.start),
      // Without tt-metal's firmware to choose, the data cache starts as that leaves it by default.
      settings_csr_(spec.times_caches ? 0 : data_cache_off),
      store_port_(spec),
      instruction_cache_(
          spec.times_caches ? spec.instruction_cache_bytes[static_cast<std::size_t>(setup.core)] : 0,
          spec.fetch_miss_cycles, spec.prefetch_cycles),
      data_cache_(spec.data_cache_lines, spec.times_caches),
      spec_(spec),
      setup_(setup),
      bus_(&bus),
      running_(bus.fetch(setup.pc)) {
    index_ = code().index_of(setup.pc);
}

void Hart::take_values(const Place& place) {
    x_ = place.registers;
    settings_csr_ = place.settings_csr;
    data_cache_.is_on = (settings_csr_ & data_cache_off) == 0;
}

bool Hart::run(Cycle limit) {
    do {
        // The pipeline would only fetch it, and stop.
        if (times_fetches_ || running_is_stale_ || instruction().op != Op::push) run_pipeline(limit);
        if (cycle_ >= limit || (watch_.log != nullptr && watch_.log->full())) return true;
    } while (step());
    return false;
}

bool Hart::run_one() {
    const Cycle before = cycle_;
    run_pipeline(before + 1);
    return cycle_ != before || step();
}

void Hart::run_pipeline(Cycle limit) {
    if (running_is_stale_) far_target_ = pc();
    do {
        if (far_target_) go_to(*std::exchange(far_target_, std::nullopt));
        const bool cached = times_fetches_ || data_cache_.is_used();
        if (watch_.log != nullptr) {
            (cached ? Pipeline<true, true>::run : Pipeline<true, false>::run)(*this, limit);
        } else {
            (cached ? Pipeline<false, true>::run : Pipeline<false, false>::run)(*this, limit);
        }
        if (far_target_) bus_->jumped({far_source_, *far_target_, cycle_});
    } while (far_target_);
}

bool Hart::may_run(std::uint32_t pc) const {
    return pc % 4 == 0 && (pc < setup_.l1.size() || setup_.instruction_ram.holds(pc)) &&
           watch_.code.holds(pc);
}

void Hart::go_to(std::uint32_t pc) {
    auto next =
        std::ranges::find_if(others_, [pc](const FetchedCode& other) { return other.code->holds(pc); });
    if (next == others_.end()) next = others_.emplace(next, bus_->fetch(pc));
    std::swap(running_, *next);
    if (std::exchange(running_is_stale_, false)) {
        set_aside(std::move(*next));
        others_.erase(next);
    }
    index_ = code().index_of(pc);
}

/// Few profiles are ever asked for, so they are added up as late as memory allows.
void Hart::set_aside(FetchedCode dropped) {
    if (dropped_.size() == most_dropped_codes) {
        for (const FetchedCode& old : std::exchange(dropped_, {})) old.add_to(dropped_profile_);
    }
    dropped_.push_back(std::move(dropped));
}

bool Hart::drop_code(AddressRange written) {
    const auto is_stale = [written](const FetchedCode& fetched) {
        return fetched.code->range().overlaps(written);
    };
    for (FetchedCode& other : others_) {
        if (is_stale(other)) set_aside(std::move(other));
    }
    std::erase_if(others_, [](const FetchedCode& other) { return other.code == nullptr; });
    running_is_stale_ |= is_stale(running_);
    return running_is_stale_;
}

const Code* Hart::code_at(std::uint32_t pc) const {
    if (code().holds(pc)) return &code();
    const auto other =
        std::ranges::find_if(others_, [pc](const FetchedCode& each) { return each.code->holds(pc); });
    return other == others_.end() ? nullptr : other->code.get();
}

Profile Hart::profile() const {
    Profile profile = dropped_profile_;
    for (const FetchedCode& old : dropped_) old.add_to(profile);
    for (const FetchedCode& other : others_) other.add_to(profile);
    running_.add_to(profile);
    return profile;
}

void Hart::clear_profile() {
    dropped_.clear();
    dropped_profile_.clear();
    for (FetchedCode& other : others_) std::ranges::fill(other.cycles, 0);
    std::ranges::fill(running_.cycles, 0);
}

Hart Hart::copy_onto(Bus& bus, std::vector<std::uint8_t>& local_ram) const {
    local_ram.assign(setup_.local_ram.begin(), setup_.local_ram.end());
    Hart copy = *this;
    copy.bus_ = &bus;
    copy.setup_.local_ram = local_ram;
    copy.watch_.log = nullptr;
    copy.l1_horizon_ = 0;
    return copy;
}

void Hart::skip(Cycle cycles, std::uint64_t instructions) {
    for (Cycle& ready : ready_) {
        if (ready > cycle_) ready += cycles;
    }
    spend(cycles);
    instructions_ += instructions;
}

std::optional<std::uint32_t> Hart::endless_loop() const {
    std::optional<std::uint32_t> pc;
    Cycle most = 0;
    for (std::uint32_t index = 0; index < code().size(); ++index) {
        if (running_.cycles[index] <= most || code().can_return_from(index)) continue;
        most = running_.cycles[index];
        pc = code().pc_at(index);
    }
    return pc;
}

void Hart::spend(Cycle cycles) {
    running_.cycles[index_] += cycles;
    cycle_ += cycles;
}

void Hart::retire(const Instruction& instruction, std::uint32_t result, int latency) {
    x_[instruction.rd] = result;
    origins_[instruction.rd] = 0;
    ready_[instruction.rd] = cycle_ + latency;
    spend(spec_.is_hastened && instruction.op == Op::push ? 0 : 1);
    ++index_;
    ++instructions_;
}

bool Hart::step() {
    const Instruction& next = instruction();
    spend(std::max({cycle_, ready_[next.rs1], ready_[next.rs2]}) - cycle_);
    if (next.op == Op::push) return step_push(next);
    if (is_store(next.op)) return step_store(next);
    if (is_load(next.op)) return step_load(next);
    if (next.op == Op::marker) return step_marker(next);
    if (next.op == Op::atomic) return step_atomic(next);
    if (next.op == Op::csr && step_csr(next)) return true;
    bus_->fault(fault_of(next));
    return false;
}

CoreFault Hart::fault_of(const Instruction& instruction) const {
    using Cause = CoreFault::Cause;
    const std::uint32_t a = x_[instruction.rs1];
    const std::uint32_t b = x_[instruction.rs2] + instruction.immediate;
    switch (instruction.op) {
        case Op::add_sp: return {Cause::stack_overflow, a + b};
        case Op::sub_sp: return {Cause::stack_overflow, a - b};
        case Op::trap: return {Cause::trap};
        case Op::csr: return {Cause::unmodelled_csr, instruction.immediate};
        case Op::illegal:
            if (!watch_.code.holds(pc())) return {Cause::wild_jump, pc()};
            return {Cause::illegal_instruction, code().word(index_)};
        case Op::end_of_code: return {Cause::wild_jump, pc()};
        case Op::jalr: return {Cause::wild_jump, a + b};
        default: return {Cause::wild_jump, instruction.immediate};
    }
}

Access Hart::access_of(const Instruction& instruction) const {
    return {.pc = pc(),
            .address = x_[instruction.rs1] + instruction.immediate,
            .size = 1U << (funct3(code().word(index_)) % 4),
            .cycle = cycle_,
            .timed = instruction.op == Op::polling_load || instruction.op == Op::atomic,
            .address_origin = origins_[instruction.rs1],
            .value_origin = origins_[instruction.rs2],
            .core = setup_.core};
}

int Hart::load_cycles(const Access& access) {
    if (access.address < setup_.l1.size())
        return l1_load_cycles(access.pc, access.address, access.size, access.cycle);
    if (find_local(access) != nullptr) return spec_.local_load_cycles;
    if (!coprocessor_registers.holds(access.address)) return spec_.register_load_cycles;
    return coprocessor_sync_registers.holds(access.address) ? spec_.sync_load_cycles
                                                            : spec_.config_load_cycles;
}

std::uint8_t* Hart::find_local(const Access& access) const {
    const std::size_t offset = access.address - local_ram_address;
    return offset + access.size <= setup_.local_ram.size() ? &setup_.local_ram[offset] : nullptr;
}

Origin Hart::stored_origin(std::uint32_t address) const {
    const std::uint32_t index = (address - local_ram_address) / 4;
    return index < watch_.local_origins.size() ? watch_.local_origins[index] : watch_.l1_origins.at(address);
}

bool Hart::read(const Access& access, std::uint32_t& value) {
    if (const std::uint8_t* bytes = find_local(access)) {
        std::memcpy(&value, bytes, access.size);
        return true;
    }
    return bus_->load(access, value);
}

bool Hart::write(const Access& access, std::uint32_t value) {
    if (std::uint8_t* bytes = find_local(access)) {
        std::memcpy(bytes, &value, access.size);
    } else if (!bus_->store(access, value)) {
        return false;
    }
    ++side_effects_;
    return true;
}

bool Hart::step_load(const Instruction& instruction) {
    const Access asked = access_of(instruction);
    const Access access = aligned(asked);
    std::uint32_t value = 0;
    if (!read(access, value)) return false;
    if (access.address != asked.address) bus_->misaligned(asked, false);
    if (funct3(code().word(index_)) < 2) value = rv32::sign_extend(value, 8 * access.size);
    retire(instruction, value, load_cycles(access));
    if (access.size == 4) origins_[instruction.rd] = stored_origin(access.address);
    return true;
}

bool Hart::step_store(const Instruction& instruction) {
    const Access asked = access_of(instruction);
    const Access access = aligned(asked);
    if (!write(access, x_[instruction.rs2])) return false;
    if (access.address != asked.address) bus_->misaligned(asked, true);
    if (access.address < setup_.l1.size()) {
        spend(store_port_.take(access.address, access.size, cycle_) - cycle_);
        data_cache_.store(access.address);
    }
    retire(instruction, 0, 0);
    return true;
}

bool Hart::step_push(const Instruction& instruction) {
    if (!bus_->push({.pc = pc(), .address = push_address, .cycle = cycle_, .core = setup_.core},
                    instruction.immediate))
        return false;
    ++side_effects_;
    retire(instruction, 0, 0);
    return true;
}

/// A bus that lets the load through lets the store through too, as both are of one cycle.
bool Hart::step_atomic(const Instruction& instruction) {
    const Access asked = access_of(instruction);
    const Access access = aligned(asked);
    std::uint32_t old = 0;
    if (!read(access, old)) return false;
    if (!write(access, rv32::atomic_result(code().word(index_) >> 27, old, x_[instruction.rs2])))
        return false;
    if (access.address != asked.address) bus_->misaligned(asked, true);
    if (setup_.l1_use != nullptr) setup_.l1_use->load(access.address, 4);
    data_cache_.flush();
    retire(instruction, old, spec_.atomic_cycles);
    return true;
}

bool Hart::step_marker(const Instruction& instruction) {
    std::array<std::uint32_t, 7> operands{};
    const std::uint32_t count = funct3(code().word(index_));
    for (std::uint32_t position = 0; position < count; ++position) {
        const Instruction& operand = code().instructions()[index_ + 1 + position];
        operands[position] = x_[operand.rs2] + operand.immediate;
    }
    if (instruction.immediate == marker_code::idle) {
        spend(spec_.is_hastened ? operands[0] / 2 : operands[0]);
    } else if (!bus_->marker({instruction.immediate, pc(), cycle_, {operands.data(), count}})) {
        return false;
    }
    index_ += 1 + count;
    return true;
}

void Hart::step_settings_csr(const Instruction& instruction) {
    const std::uint32_t word = code().word(index_);
    const std::uint32_t operand = funct3(word) < 4 ? x_[instruction.rs1] : bits(word, 15, 5);
    const std::array written{operand, settings_csr_ | operand, settings_csr_ & ~operand};
    ++side_effects_;
    retire(instruction, std::exchange(settings_csr_, written[funct3(word) % 4 - 1]), 0);
    data_cache_.is_on = (settings_csr_ & data_cache_off) == 0;
    if (!data_cache_.is_on) data_cache_.flush();
}

/// The counters can only be read, under their user and machine numbers.
bool Hart::step_csr(const Instruction& instruction) {
    if (instruction.immediate == settings_csr) {
        step_settings_csr(instruction);
        return true;
    }
    const std::uint32_t word = code().word(index_);
    if (funct3(word) % 4 == 1 || bits(word, 15, 5) != 0) return false;
    std::int64_t value = 0;
    switch (instruction.immediate & ~0x80U) {
        case 0xB00:
        case 0xC00:
        case 0xC01: value = cycle_; break;
        case 0xB02:
        case 0xC02: value = static_cast<std::int64_t>(instructions_); break;
        default: return false;
    }
    if (setup_.l1_use != nullptr) setup_.l1_use->steering.read_clock(pc());
    ++side_effects_;
    retire(instruction, (instruction.immediate & 0x80) != 0 ? rv32::high_word(value) : rv32::low_word(value),
           0);
    return true;
}

}  // namespace stripesim
