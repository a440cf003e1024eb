#include "models/coprocessor/vector/dst_port.hpp"

#include <cstddef>

#include "models/coprocessor/state/data_format.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

constexpr ConfigField src_b_override_format{{0, 5, 4}, {0, 5, 4}};
constexpr ConfigField src_b_is_overridden{{0, 9, 1}, {0, 9, 1}};
constexpr ConfigField src_b_format{{1, 21, 4}, {1, 21, 4}};
constexpr ConfigField sfpu_fp32_enabled{{1, 30, 1}, {1, 30, 1}};
constexpr ConfigField dst_base{{6, 0, 16}, {6, 0, 16}};
constexpr ConfigField stack_base{{}, {7, 0, 16}};
constexpr ThreadField math_offset{{1, 0, 12}, {1, 0, 12}};
constexpr ThreadField has_own_format{{}, {4, 0, 1}};
constexpr ThreadField own_format{{}, {4, 1, 4}};
constexpr ThreadField stack_step{{}, {36, 0, 10}};

/// The Mod0 of a load or a store.
// clang-format off
enum class Transfer : std::uint8_t {
    configured, fp16, bf16, fp32, int32, int8, uint16, high16, int16, low16, int32_all, zero,
    int32_complement, int8_complement, low16_only, high16_only,
};
// clang-format on

Transfer transfer_of(const Operation& op, const State& state) {
    if (op.mode != 0) return static_cast<Transfer>(op.mode);
    const ConfigView config = state.config_of(op.instruction.thread);
    if (config(sfpu_fp32_enabled) != 0) return Transfer::fp32;
    const std::uint32_t shared =
        config(config(src_b_is_overridden) != 0 ? src_b_override_format : src_b_format);
    using enum DataFormat;
    switch (static_cast<DataFormat>(config(has_own_format) != 0 ? config(own_format) : shared)) {
        case fp32:
        case tf32:
        case bf16:
        case bfp8:
        case bfp4:
        case bfp2:
        case int32:
        case int16: return Transfer::bf16;
        default: return Transfer::fp16;
    }
}

bool loads_wide_rows(Transfer transfer) {
    using enum Transfer;
    return transfer == fp32 || transfer == int32 || transfer == int32_all || transfer == int32_complement;
}

bool stores_wide_rows(Transfer transfer) {
    return loads_wide_rows(transfer) || transfer == Transfer::high16 || transfer == Transfer::low16;
}

Lanes loaded_fp16(const Lanes& data, LaneMask with_infinity) {
    const auto widen = [](std::uint32_t datum) {
        const std::uint32_t x = layout::dst_to_fp16(datum);
        return widen_fp16(x) & ~(all_if((x & 0x7C00) == 0) & exponent_bits);
    };
    const LaneMask largest = lanes_where([](std::uint32_t x) { return (x & 0x7FFF) == 0x7FFF; }, data);
    const Lanes infinity = each([](std::uint32_t x) { return (x & 0x8000) << 16 | exponent_bits; }, data);
    return select(largest & with_infinity, infinity, each(widen, data));
}

Lanes loaded_integers(const Lanes& data, int first_bit, std::uint32_t magnitude) {
    return each([=](std::uint32_t x) { return (x & 0x8000) << 16 | (x >> first_bit & magnitude); }, data);
}

/// Blackhole dropped the conversions to and from two's complement.
Lanes to_complement(const Lanes& value, const Registers& r) {
    if (r.is_blackhole) return value;
    return each([](std::uint32_t x) { return is_negative(x) ? sign_bit - x : x; }, value);
}

Lanes from_complement(const Lanes& value, const Registers& r) {
    return r.is_blackhole ? value : each([](std::uint32_t x) { return other_integer_form(x); }, value);
}

Lanes from_wide(const Lanes& data) {
    return each([](std::uint32_t x) { return layout::dst_to_fp32(x); }, data);
}
Lanes to_wide(const Lanes& value) {
    return each([](std::uint32_t x) { return layout::fp32_to_dst(x); }, value);
}
Lanes upper_halves(const Lanes& value) {
    return each([](std::uint32_t x) { return x >> 16; }, value);
}

Lanes from_dst(Transfer transfer, const Lanes& data, const Lanes& old, const Registers& r) {
    using enum Transfer;
    switch (transfer) {
        case fp16: return loaded_fp16(data, r.modes.fp16_has_infinity);
        case bf16: return each([](std::uint32_t x) { return layout::dst_to_fp32(x << 16); }, data);
        case int32_complement: return to_complement(from_wide(data), r);
        case int8: return loaded_integers(data, 5, r.is_blackhole ? 0xFF : 0x7F);
        case int8_complement: return to_complement(loaded_integers(data, 5, 0x3FF), r);
        case int16: return loaded_integers(data, 0, 0x7FFF);
        case uint16:
        case low16: return data;
        case high16: return each([](std::uint32_t x) { return x << 16; }, data);
        case low16_only:
            return each([](std::uint32_t x, std::uint32_t y) { return merge(0xFFFF, x, y); }, data, old);
        case high16_only:
            return each([](std::uint32_t x, std::uint32_t y) { return merge(0xFFFF, y, x << 16); }, data,
                        old);
        case zero: return {};
        default: return from_wide(data);
    }
}

Lanes without_denormals(const Lanes& value) {
    return each([](std::uint32_t x) { return exponent_of(x) == 0 ? x & sign_bit : x; }, value);
}

/// Cuts the mantissa short. What is too large becomes the largest number, and what is too small zero.
std::uint32_t stored_fp16(std::uint32_t x) {
    const std::uint32_t exponent = exponent_of(x);
    const std::uint32_t magnitude = exponent <= 112  ? 0
                                    : exponent > 143 ? 0x7FFF
                                                     : ((x >> 13) - (112 << 10)) & 0x7FFF;
    return layout::fp16_to_dst((x >> 16 & 0x8000) | magnitude);
}

Lanes stored_int8(const Lanes& value) {
    return each([](std::uint32_t x) { return (x >> 16 & 0x8000) | (x & 0x3FF) << 5 | 16; }, value);
}

/// For a narrow row, only the lower halves count.
Lanes to_dst(Transfer transfer, const Lanes& value, const Registers& r) {
    using enum Transfer;
    switch (transfer) {
        case fp16: return each([](std::uint32_t x) { return stored_fp16(x); }, value);
        case bf16: return upper_halves(to_wide(without_denormals(value)));
        case fp32: return to_wide(r.is_blackhole ? without_denormals(value) : value);
        case int32:
        case int32_all: return to_wide(value);
        case int32_complement: return to_wide(from_complement(value, r));
        case int8: return stored_int8(value);
        case int8_complement: return stored_int8(from_complement(value, r));
        case int16: return each([](std::uint32_t x) { return merge(0x8000, x >> 16, x); }, value);
        case low16: return each([](std::uint32_t x) { return x << 16 | x >> 16; }, value);
        case high16_only: return upper_halves(value);
        case zero: return {};
        default: return value;
    }
}

/// The four rows at an address, end to end, so that lane n's two columns are at 2n and 2n + 1.
template <class ReadRow>
Lanes gather(std::uint32_t address, LaneMask odd, ReadRow read) {
    std::array<std::uint32_t, std::size_t{2} * lane_count> rows;
    for (std::uint32_t row = 0; row < 4; ++row) {
        const auto data = read((address & ~3U) + row);
        for (std::size_t column = 0; column < column_count; ++column)
            rows[std::size_t{row} * column_count + column] = data[column];
    }
    return select(odd, generate([&](std::size_t lane) { return rows[2 * lane + 1]; }),
                  generate([&](std::size_t lane) { return rows[2 * lane]; }));
}

/// Each of a row's lanes, in both of its columns.
template <class Row>
Row doubled_row(const Lanes& data, std::size_t row) {
    Row result;
    for (std::size_t lane = 0; lane < row_length; ++lane)
        result[2 * lane] = result[2 * lane + 1] =
            static_cast<typename Row::value_type>(data[row * row_length + lane]);
    return result;
}

/// The even columns of a row's lanes.
std::uint32_t even_columns(LaneMask lanes, std::uint32_t row) {
    std::uint32_t bits = lanes >> row * row_length & 0xFF;
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

LaneMask moving_lanes(const Registers& r, Transfer transfer) {
    return transfer == Transfer::int32_all ? all_lanes : r.enabled();
}

}  // namespace

std::uint32_t DstPort::take_address(const Operation& op) {
    const Instruction instruction = op.instruction;
    const ConfigView config = state_.config_of(instruction.thread);
    Rwc& counters = state_.rwcs[instruction.thread];
    std::uint32_t& pointer = stack_pointers_[instruction.thread];
    const bool is_stack = static_cast<Transfer>(op.mode) == Transfer::int32_all;
    const bool is_store = op.opcode() == Opcode::sfpstore;

    if (is_stack && !is_store && pointer != 0) pointer = (pointer - config(stack_step)) % Dst::row_count;
    const std::uint32_t on_stack = pointer + config(stack_base);
    if (is_stack && is_store) pointer = (pointer + config(stack_step)) % Dst::row_count;
    const std::uint32_t in_rows = counters.dst.value + config(dst_base);
    const std::uint32_t offset = is_stack ? on_stack + in_rows % 4 : in_rows + on_stack % 4;

    counters.modify(config, state_.is_blackhole() ? instruction.field(13, 3) : instruction.field(14, 2),
                    false);
    return (instruction.field(0, 10) + config(math_offset) + offset) % Dst::row_count;
}

void DstPort::load(Registers& registers, const Operation& op, std::uint32_t address) const {
    if (!is_writable(op.d)) return;
    const Transfer transfer = transfer_of(op, state_);
    const LaneMask odd = all_if((address & 2) != 0) | registers.modes.loads_odd_columns;
    const Lanes data = loads_wide_rows(transfer)
                           ? gather(address, odd, [&](std::uint32_t row) { return state_.dst.read32(row); })
                           : gather(address, odd, [&](std::uint32_t row) { return state_.dst.read16(row); });
    const LaneMask lanes = moving_lanes(registers, transfer) & ~registers.modes.loads_blocked;
    registers.write(op.d, from_dst(transfer, data, registers[op.d], registers), lanes);

    if (op.d >= 4 || registers.modes.loads_indices == 0) return;
    const auto index = [=](std::uint32_t lane) {
        return (address & ~3U) * column_count + 2 * lane + (odd >> lane & 1);
    };
    registers.write(op.d + 4, generate(index), lanes & registers.modes.loads_indices);
}

void DstPort::store(const Registers& registers, const Operation& op, std::uint32_t address) {
    const Transfer transfer = transfer_of(op, state_);
    const Lanes data = to_dst(transfer, registers[op.d], registers);
    const LaneMask odd = all_if((address & 2) != 0) | registers.modes.stores_odd_columns;
    const LaneMask lanes = moving_lanes(registers, transfer) & ~registers.modes.stores_blocked;
    for (std::uint32_t row = 0; row < 4; ++row) {
        const std::uint32_t columns = even_columns(lanes & ~odd, row) | even_columns(lanes & odd, row) << 1;
        if (stores_wide_rows(transfer)) {
            state_.dst.write32((address & ~3U) + row, doubled_row<Dst::Row32>(data, row), columns);
        } else {
            state_.dst.write16((address & ~3U) + row, doubled_row<Dst::Row16>(data, row), columns);
        }
    }
}

}  // namespace stripesim::coprocessor::sfpu
