#pragma once

#include <cstdint>

#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor::matrix {

/// Indices of `State::src`.
inline constexpr std::uint32_t src_a = 0;
inline constexpr std::uint32_t src_b = 1;

/// How a datum of Src is read. Every format comes to one of the first three.
enum class Style : std::uint8_t { bf16, tf32, fp16, int8 };

struct Precision {
    Style style = Style::bf16;
    /// Dst has 32 bits a datum.
    bool is_wide = false;
};

Style style_of(DataFormat format);

/// One instruction under way, and what its thread's configuration and counters make of it.
class Step {
public:
    Step(State& shared, Instruction executed)
        : state(shared),
          instruction(executed),
          config(shared.config_of(executed.thread)),
          rwc(shared.rwcs[executed.thread]) {}

    /// The format of an arithmetic instruction, which SrcA's decides.
    Precision arithmetic_precision() const;
    /// The format of a move between Dst and this Src.
    DataFormat move_format(std::uint32_t src) const;
    bool forces_fp16() const;
    bool accumulates_wide() const;
    /// The bits of a datum that get out of this Src: Wormhole drops those that its format lacks.
    std::uint32_t passed_bits(std::uint32_t src) const;
    /// A datum of Src whose exponent is zero is not taken for zero.
    bool keeps_denormals() const;
    std::uint32_t fidelity_phase() const;
    void refuse_other_rounding() const;

    Src::Row& src_row(std::uint32_t src, std::uint32_t row) const {
        return state.src[src].computing().rows[row % Src::row_count];
    }
    /// The instruction's own row of Dst plus the counter and the offsets.
    std::uint32_t dst_row() const;
    /// A narrow datum is the high half of these.
    Dst::Row32 read_dst(std::uint32_t row, bool is_wide, std::uint32_t blank = 0) const;
    void write_dst(std::uint32_t row, bool is_wide, const Dst::Row32& data,
                   std::uint32_t columns = 0xFFFF) const;

    /// Applies the AddrMod field.
    void advance_counters() const;
    /// Goes on to the other bank of each Src that the instruction's top two bits name.
    void flip_banks() const;
    /// Those of the flipped banks that return to their unpackers. Bit 0 is SrcA's.
    std::uint8_t banks_given_back() const;

    State& state;
    Instruction instruction;
    ConfigView config;
    Rwc& rwc;

private:
    DataFormat configured_format(std::uint32_t src) const;
    bool implies_formats() const;
};

inline std::uint8_t block_of(std::uint32_t dst_row) { return static_cast<std::uint8_t>(dst_row / 8); }

}  // namespace stripesim::coprocessor::matrix
