#pragma once

#include <cstdint>
#include <optional>

#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

namespace matrix {
class Step;
}

/// What an instruction's time depends on.
struct MatrixWork {
    /// The classes that MatrixUnit.md and the instructions' scheduling notes tell apart.
    enum class Kind : std::uint8_t {
        control,         ///< counters, banks, ZEROACC, ZEROSRC, TRNSPSRCB and SHIFTXA
        multiply,        ///< MVMUL, DOTPV, GAPOOL, GMPOOL and ELWMUL, which wait for any `src_to_dst`
        add,             ///< ELWADD and ELWSUB
        src_to_dst,      ///< MOVA2D, MOVB2D and their debug forms
        dst_to_src_a,    ///< waits for any `src_to_dst`; only a move to SrcA can follow it at once
        dst_to_src_b,    ///< waits for any `src_to_dst`; only another of its kind can follow it at once
        src_b_to_src_a,  ///< only a move to SrcA can follow it at once
        shift_src_b,     ///< nothing can follow it at once
    };

    Kind kind = Kind::control;
    /// Blocks of Dst, as the instruction's row over eight: 0 to 127, before any remapping.
    std::optional<std::uint8_t> read_block;
    std::optional<std::uint8_t> written_block;
};

/// The FPU: arithmetic on SrcA and SrcB into Dst, and moves between the three.
class MatrixUnit {
public:
    explicit MatrixUnit(State& state) : state_(state) {}

    /// The banks that the instruction waits for at the wait gate.
    SrcNeeds needs(Instruction instruction) const;
    MatrixWork execute(Instruction instruction);

    void carry(Archive& archive);

private:
    void control(const matrix::Step& step);
    MatrixWork end_arithmetic(const matrix::Step& step, MatrixWork work);
    MatrixWork end_move(const matrix::Step& step, std::uint32_t src, MatrixWork work);

    State& state_;
    /// By a fault of the hardware, SHIFTXA reads where the instruction before it addressed SrcA.
    std::optional<std::uint32_t> last_src_a_row_;
};

}  // namespace stripesim::coprocessor
