#include "models/coprocessor/matrix/step.hpp"

#include <array>

namespace stripesim::coprocessor::matrix {
namespace {

constexpr ConfigField on_both_chips(BitRange range) { return {range, range}; }

// ALU_FORMAT_SPEC_REG*, ALU_ROUNDING_MODE and ALU_ACC_CTRL.
constexpr std::array src_formats{on_both_chips({1, 17, 4}), on_both_chips({1, 21, 4})};
constexpr std::array overriding_formats{on_both_chips({0, 0, 4}), on_both_chips({0, 5, 4})};
constexpr std::array overrides_format{on_both_chips({0, 4, 1}), on_both_chips({0, 9, 1})};
constexpr ConfigField stochastic_rounding = on_both_chips({1, 0, 1});
constexpr ConfigField grayskull_fidelity = on_both_chips({1, 13, 1});
constexpr ConfigField fp32_enabled = on_both_chips({1, 29, 1});
constexpr ConfigField int8_enabled = on_both_chips({1, 31, 1});
constexpr ConfigField src_zero_flags_disabled = on_both_chips({2, 0, 1});
constexpr ConfigField dst_zero_flags_disabled = on_both_chips({2, 1, 1});
constexpr ConfigField dst_window_base = on_both_chips({6, 0, 16});

constexpr ThreadField dst_math_offset{{1, 0, 12}, {1, 0, 12}};
constexpr ThreadField implied_src_a_disabled{{}, {2, 0, 1}};
constexpr ThreadField banks_kept_valid{{5, 0, 2}, {7, 0, 2}};
constexpr ThreadField fidelity_base{{6, 0, 2}, {11, 0, 2}};
constexpr ThreadField fp16_forced{{56, 0, 1}, {55, 0, 1}};

Dst::Row32 read_row(const Dst& dst, std::uint32_t row, bool is_wide, std::uint32_t blank) {
    if (is_wide) return dst.read32(row, blank);
    const Dst::Row16 narrow = dst.read16(row, static_cast<std::uint16_t>(blank));
    Dst::Row32 data;
    for (std::uint32_t column = 0; column < column_count; ++column)
        data[column] = std::uint32_t{narrow[column]} << 16;
    return data;
}

}  // namespace

Style style_of(DataFormat format) {
    if (format == DataFormat::tf32) return Style::tf32;
    const bool has_short_exponent = format == DataFormat::fp16 || format == DataFormat::fp8 ||
                                    format == DataFormat::bfp8a || format == DataFormat::bfp4a ||
                                    format == DataFormat::bfp2a || format == DataFormat::int8;
    return has_short_exponent ? Style::fp16 : Style::bf16;
}

DataFormat Step::configured_format(std::uint32_t src) const {
    const bool overridden = config(overrides_format[src]) != 0;
    return static_cast<DataFormat>(config(overridden ? overriding_formats[src] : src_formats[src]));
}

bool Step::implies_formats() const { return state.is_blackhole() && config(implied_src_a_disabled) == 0; }

// SrcA's settings hold for SrcB's moves too. MOVD2B.md names SrcB's switch, but tt-llk sets only SrcA's.
DataFormat Step::move_format(std::uint32_t src) const {
    return implies_formats() ? state.src[src].computing().format : configured_format(src_a);
}

Precision Step::arithmetic_precision() const {
    if (forces_fp16()) return {Style::fp16, false};
    if (config(int8_enabled) != 0) return {Style::int8, true};
    return {style_of(move_format(src_a)), config(fp32_enabled) != 0};
}

bool Step::forces_fp16() const { return config(fp16_forced) != 0; }
bool Step::accumulates_wide() const { return config(fp32_enabled) != 0 || config(int8_enabled) != 0; }
bool Step::keeps_denormals() const { return config(src_zero_flags_disabled) != 0; }
std::uint32_t Step::fidelity_phase() const { return (rwc.fidelity_phase + config(fidelity_base)) % 4; }

std::uint32_t Step::passed_bits(std::uint32_t src) const {
    const Style style = state.is_blackhole() ? Style::tf32 : style_of(configured_format(src));
    if (style == Style::tf32) return 0x7FFFF;
    return style == Style::fp16 ? 0x7FF1F : 0x7F8FF;
}

void Step::refuse_other_rounding() const {
    if (config(stochastic_rounding) != 0) unmodelled("stochastic rounding (ALU_ROUNDING_MODE_Fpu_srnd_en)");
    if (config(grayskull_fidelity) != 0) unmodelled("ALU_ROUNDING_MODE_GS_LF");
}

std::uint32_t Step::dst_row() const {
    return (instruction.field(0, 10) + rwc.dst.value + config(dst_math_offset) + config(dst_window_base)) %
           Dst::row_count;
}

Dst::Row32 Step::read_dst(std::uint32_t row, bool is_wide, std::uint32_t blank) const {
    Dst& dst = state.dst;
    if (config(dst_zero_flags_disabled) == 0) return read_row(dst, row, is_wide, blank);

    const std::uint32_t stored = is_wide ? dst.stored_row32(row) : dst.stored_row16(row);
    const bool was_undefined = dst.is_undefined[stored];
    const bool is_move = instruction.opcode() == Opcode::movd2a || instruction.opcode() == Opcode::movd2b;
    if (was_undefined && !is_move && !state.is_blackhole())
        unmodelled("an undefined row of Dst with ALU_ACC_CTRL_Zero_Flag_disabled_dst");
    dst.is_undefined[stored] = false;
    const Dst::Row32 data = read_row(dst, row, is_wide, blank);
    dst.is_undefined[stored] = was_undefined;
    return data;
}

void Step::write_dst(std::uint32_t row, bool is_wide, const Dst::Row32& data, std::uint32_t columns) const {
    if (is_wide) return state.dst.write32(row, data, columns);
    Dst::Row16 narrow;
    for (std::uint32_t column = 0; column < column_count; ++column)
        narrow[column] = static_cast<std::uint16_t>(data[column] >> 16);
    state.dst.write16(row, narrow, columns);
}

void Step::advance_counters() const {
    // Blackhole's third bit lies below the other two, except in the pools, which use that bit.
    const bool is_pool = instruction.opcode() == Opcode::gapool || instruction.opcode() == Opcode::gmpool;
    const std::uint32_t modifier =
        state.is_blackhole() ? instruction.field(is_pool ? 15 : 14, 3) : instruction.field(15, 2);
    rwc.modify(config, modifier, true);
}

std::uint8_t Step::banks_given_back() const {
    return static_cast<std::uint8_t>(instruction.field(22, 2) & ~config(banks_kept_valid));
}

void Step::flip_banks() const {
    for (const std::uint32_t src : {src_a, src_b}) {
        if ((instruction.field(22, 2) >> src & 1) == 0) continue;
        if ((banks_given_back() >> src & 1) != 0) state.src[src].computing().is_valid = false;
        state.src[src].matrix_bank ^= 1;
    }
}

}  // namespace stripesim::coprocessor::matrix
