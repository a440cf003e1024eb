#include "models/coprocessor/control/scalar_unit.hpp"

#include <cstring>

#include "models/coprocessor/control/misc_unit.hpp"

namespace stripesim::coprocessor {
namespace {

/// The scalar unit reaches the registers in this megabyte, from the mover's on.
constexpr std::uint32_t register_window = 0xFFB00000;

std::uint32_t register_at(std::uint32_t offset) {
    const std::uint32_t place = register_window + (offset & 0xFFFFC);
    if (place < address::mover.address) undefined("an address below the tile's registers");
    return place;
}

template <std::size_t Count>
std::uint32_t by_mode(Instruction instruction, const std::array<std::uint32_t, Count>& results) {
    if (instruction.field(18, 3) >= Count) undefined("mode " + std::to_string(instruction.field(18, 3)));
    return results[instruction.field(18, 3)];
}

std::uint32_t scalar_result(Instruction instruction, std::uint32_t a, std::uint32_t b) {
    switch (instruction.opcode()) {
        case Opcode::adddmareg: return a + b;
        case Opcode::subdmareg: return a - b;
        case Opcode::muldmareg: return (a & 0xFFFF) * (b & 0xFFFF);
        case Opcode::bitwopdmareg: return by_mode<3>(instruction, {a & b, a | b, a ^ b});
        case Opcode::shiftdmareg: return by_mode<2>(instruction, {a << b % 32, a >> b % 32});
        default: return by_mode<3>(instruction, {a > b, a < b, a == b});
    }
}

}  // namespace

std::uint32_t ScalarUnit::half(Instruction instruction, std::uint32_t index) {
    return gprs_of(instruction)[index / 2] >> 16 * (index % 2) & 0xFFFF;
}

void ScalarUnit::set_half(Instruction instruction, std::uint32_t index, std::uint32_t value) {
    std::uint32_t& gpr = gprs_of(instruction)[index / 2];
    gpr = index % 2 == 0 ? (gpr & 0xFFFF0000) | (value & 0xFFFF) : (gpr & 0xFFFF) | value << 16;
}

/// An indirect move's offset, which then steps on.
std::uint32_t ScalarUnit::take_offset(Instruction instruction) {
    constexpr std::array<std::uint32_t, 4> steps{0, 2, 4, 16};
    const std::uint32_t offset = half(instruction, instruction.field(14, 7));
    set_half(instruction, instruction.field(14, 7), offset + steps[instruction.field(12, 2)]);
    return offset;
}

ScalarWork ScalarUnit::calculate(Instruction instruction) {
    const auto gprs = gprs_of(instruction);
    const std::uint32_t left = instruction.field(0, 6);
    const std::uint32_t right = instruction.field(6, 6);
    const bool is_immediate = instruction.flag(23);
    gprs[instruction.field(12, 6)] =
        scalar_result(instruction, gprs[left], is_immediate ? right : gprs[right]);
    return is_immediate || left / 4 == right / 4 ? ScalarWork::one_read : ScalarWork::two_reads;
}

void ScalarUnit::move_to_flops(Instruction instruction) {
    if (instruction.flag(21)) return move_gpr_to_counter(state_, instruction);
    if (instruction.flag(20)) unmodelled("a target other than the configuration or a counter");
    const std::uint32_t count = instruction.field(22, 2) == 0 ? 4 : 1;
    for (std::uint32_t each = 0; each < count; ++each) {
        configuration_.write_thcon(instruction.thread, (instruction.field(6, 7) & ~(count - 1)) + each,
                                   gprs_of(instruction)[(instruction.field(0, 6) & ~(count - 1)) + each]);
    }
}

void ScalarUnit::move_indirectly(Instruction instruction, std::uint32_t size_code, bool stores) {
    const std::uint32_t size = std::array{16U, 4U, 2U, 1U}[size_code];
    const auto gprs = gprs_of(instruction);
    const std::uint32_t base = 16 * gprs[instruction.field(0, 6)];
    const std::uint32_t place = (base + take_offset(instruction)) & ~(size - 1);
    std::uint8_t* bytes = state_.l1_bytes(place, size).data();
    std::uint32_t* gpr = &gprs[instruction.field(6, 6) & (size == 16 ? ~3U : ~0U)];
    if (stores) {
        std::memcpy(bytes, gpr, size);
        tile_.changed({place, size}, cycle_);
    } else {
        state_.show_data();
        std::memcpy(gpr, bytes, size);
    }
}

void ScalarUnit::store_indirectly(Instruction instruction) {
    if (instruction.flag(23)) return move_indirectly(instruction, instruction.field(21, 2), true);
    if (!instruction.flag(22)) unmodelled("a store to SrcA or SrcB");
    const std::uint32_t base = gprs_of(instruction)[instruction.field(0, 6)];
    const std::uint32_t value = gprs_of(instruction)[instruction.field(6, 6)];
    store_register(base + take_offset(instruction) / 16, value);
}

void ScalarUnit::load_register(Instruction instruction) {
    const auto value = tile_.read_register(register_at(4 * instruction.field(0, 18)));
    if (!value) unmodelled("that register");
    gprs_of(instruction)[instruction.field(18, 6)] = *value;
}

void ScalarUnit::store_register(std::uint32_t offset, std::uint32_t value) {
    if (!tile_.write_register(register_at(offset), value)) unmodelled("that register");
}

void ScalarUnit::increment_l1(Instruction instruction) {
    const auto gprs = gprs_of(instruction);
    const std::uint32_t place = 16 * gprs[instruction.field(0, 6)] + 4 * instruction.field(12, 2);
    std::uint8_t* bytes = state_.l1_bytes(place, 4).data();
    state_.show_data();
    std::uint32_t old = 0;
    std::memcpy(&old, bytes, 4);
    const std::uint32_t mask = ~0U >> (31 - instruction.field(14, 5));
    const std::uint32_t sum = (old & ~mask) | ((old + gprs[instruction.field(6, 6)]) & mask);
    std::memcpy(bytes, &sum, 4);
    gprs[instruction.field(6, 6)] = old;
    tile_.changed({place, 4}, cycle_);
}

ScalarWork ScalarUnit::execute(Instruction instruction, Cycle cycle) {
    cycle_ = cycle;
    switch (instruction.opcode()) {
        case Opcode::dmanop: return ScalarWork::immediate;
        case Opcode::setdmareg:
            if (instruction.flag(7)) unmodelled("reading the packers' signals");
            set_half(instruction, instruction.field(0, 7), instruction.field(8, 16));
            return ScalarWork::immediate;
        case Opcode::reg2flop: move_to_flops(instruction); return ScalarWork::to_flops;
        case Opcode::adddmareg:
        case Opcode::subdmareg:
        case Opcode::muldmareg:
        case Opcode::bitwopdmareg:
        case Opcode::shiftdmareg:
        case Opcode::cmpdmareg: return calculate(instruction);
        case Opcode::loadind: move_indirectly(instruction, instruction.field(22, 2), false); break;
        case Opcode::storeind: store_indirectly(instruction); break;
        case Opcode::loadreg: load_register(instruction); break;
        case Opcode::storereg:
            store_register(4 * instruction.field(0, 18), gprs_of(instruction)[instruction.field(18, 6)]);
            break;
        case Opcode::atincget: increment_l1(instruction); break;
        default: unmodelled("");
    }
    return ScalarWork::memory;
}

}  // namespace stripesim::coprocessor
