#include "models/coprocessor/unpack/side_effects.hpp"

#include <array>
#include <cstdint>

namespace stripesim::coprocessor::unpack {
namespace {

enum class NopMode : std::uint8_t { pop, clear, idle, pop_named, store, hand_over, reserved };

/// The encodings are those of tt-llk's assembly.yaml.
NopMode mode_of(const State& state, Instruction instruction) {
    using enum NopMode;
    if (!state.is_blackhole()) {
        constexpr std::array modes{pop, clear, idle, pop_named, store, clear, reserved, hand_over};
        return modes[instruction.field(0, 3)];
    }
    const auto mode = static_cast<NopMode>(instruction.field(0, 2));
    if (mode == pop_named && instruction.flag(2)) return store;
    return (mode == clear || mode == idle) && instruction.field(6, 2) == 3 ? hand_over : mode;
}

/// The matrix unit takes a datum of all ones for minus infinity.
constexpr std::uint32_t lowest_datum = 0x7FFFF;

std::uint32_t clear_value(const State& state, Instruction instruction, std::uint32_t unpacker) {
    if (!state.is_blackhole()) return instruction.flag(2) && unpacker == 0 ? lowest_datum : 0;
    // As FP16, BF16 and INT8.
    constexpr std::array<std::uint32_t, 3> ones{15, 127, 1U << 8 | 16};
    switch (instruction.field(2, 2)) {
        case 0: return 0;
        case 1: return lowest_datum;
        case 2: return ones.at(instruction.field(6, 2));
        default: unmodelled("clearing Src to the value of NOP_REG_CLR_VAL");
    }
}

UnpackWork work_on_src(UnpackWork::Kind kind, const Settings& settings) {
    UnpackWork work;
    work.kind = kind;
    work.target = settings.unpacker == 0 ? UnpackWork::Target::src_a : UnpackWork::Target::src_b;
    return work;
}

UnpackWork clear_src(State& state, Instruction instruction, const Settings& settings) {
    const bool is_blackhole = state.is_blackhole();
    if (!is_blackhole && instruction.flag(6))
        undefined("clearing Src and handing it over at once, which Wormhole gets wrong");
    Src& src = state.src[settings.unpacker];
    Src::Row row;
    row.fill(clear_value(state, instruction, settings.unpacker));
    src.unpacking().rows.fill(row);
    if (instruction.flag(is_blackhole ? 4 : 3)) src.banks[src.unpacker_bank ^ 1].rows.fill(row);
    if (is_blackhole && instruction.flag(8)) hand_over(src, settings.out_format());

    UnpackWork work = work_on_src(UnpackWork::Kind::clear, settings);
    work.datums_written = Src::row_count * column_count;
    return work;
}

UnpackWork give_src(State& state, const Settings& settings) {
    Src& src = state.src[settings.unpacker];
    hand_over(src, settings.out_format());
    if (!state.is_blackhole()) src.unpacker_row[settings.thread] = settings(field::src_set) * 16;
    return work_on_src(UnpackWork::Kind::hand_over, settings);
}

/// Writes STREAM_MSG_DATA_CLEAR_REG, which tt-metal's noc_overlay_parameters.h places.
UnpackWork pop_message(const State& state, std::uint32_t stream) {
    UnpackWork work;
    work.kind = UnpackWork::Kind::store;
    work.store = {0xFFB40000 + stream * 0x1000 + (state.is_blackhole() ? 266U : 22U) * 4, 1};
    return work;
}

}  // namespace

void hand_over(Src& src, DataFormat format) {
    src.unpacking().is_valid = true;
    src.unpacking().format = format;
    src.unpacker_bank ^= 1;
}

SrcNeeds nop_needs(const State& state, Instruction instruction) {
    if (mode_of(state, instruction) != NopMode::clear) return {};
    const auto src = static_cast<std::uint8_t>(1U << instruction.field(23, 1));
    if (instruction.flag(state.is_blackhole() ? 5 : 4)) return {.unpacking_free = src};
    return {.computing_free = src};
}

UnpackWork execute_nop(State& state, Instruction instruction, const Settings& settings) {
    switch (mode_of(state, instruction)) {
        case NopMode::idle: return {};
        case NopMode::clear: return clear_src(state, instruction, settings);
        case NopMode::hand_over: return give_src(state, settings);
        // No source says how TDMA's register gives the base of its address.
        case NopMode::store: unmodelled("a register write at a base that TDMA holds");
        case NopMode::pop_named:
            if (instruction.field(4, 11) != 0) return pop_message(state, instruction.field(16, 6));
            [[fallthrough]];
        case NopMode::pop: return pop_message(state, settings(field::stream_to_pop));
        default: undefined("mode 6");
    }
}

}  // namespace stripesim::coprocessor::unpack
