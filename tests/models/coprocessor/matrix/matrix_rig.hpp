#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "models/coprocessor/matrix/matrix_unit.hpp"

namespace stripesim::coprocessor {

/// A matrix unit and its state. Bit places are those of tt-llk's ckernel_ops.h and of cfg_defines.h.
struct MatrixRig {
    static constexpr std::uint32_t fp32_enabled = 1U << 29;
    static constexpr std::uint32_t int8_enabled = 1U << 31;

    explicit MatrixRig(Generation generation, DataFormat format = DataFormat::bf16,
                       std::uint32_t alu_bits = 0)
        : state(generation, {}) {
        configure(format, alu_bits);
    }

    /// Gives both Srcs this format, in the configuration and in every bank.
    void configure(DataFormat format, std::uint32_t alu_bits = 0) {
        const auto code = static_cast<std::uint32_t>(format);
        state.config.banks[0][1] = code << 17 | code << 21 | alu_bits;
        for (Src& src : state.src) {
            for (Src::Bank& bank : src.banks) bank.format = format;
        }
    }

    std::uint16_t& thread_word(std::size_t wormhole, std::size_t blackhole) {
        return state.config.threads[0][state.is_blackhole() ? blackhole : wormhole];
    }

    MatrixWork run(Opcode opcode, std::uint32_t fields = 0) {
        return unit.execute({static_cast<std::uint32_t>(opcode) << 24 | fields});
    }

    /// Empty if the instruction runs.
    std::string refusal(Opcode opcode, std::uint32_t fields = 0) {
        try {
            run(opcode, fields);
        } catch (const Refusal& refused) {
            return refused.what();
        }
        return {};
    }

    Src::Row& a(std::uint32_t row) { return state.src[0].computing().rows[row]; }
    Src::Row& b(std::uint32_t row) { return state.src[1].computing().rows[row]; }
    Rwc& rwc() { return state.rwcs[0]; }

    static std::uint32_t datum(float value) {
        return layout::fp32_to_src(std::bit_cast<std::uint32_t>(value));
    }
    float bf16_at(std::uint32_t row, std::uint32_t column) const {
        return std::bit_cast<float>(std::uint32_t{layout::dst_to_bf16(state.dst.read16(row)[column])} << 16);
    }
    std::uint32_t word_at(std::uint32_t row, std::uint32_t column) const {
        return layout::dst_to_fp32(state.dst.read32(row)[column]);
    }
    float fp32_at(std::uint32_t row, std::uint32_t column) const {
        return std::bit_cast<float>(word_at(row, column));
    }
    void fill_wide_row(std::uint32_t row, std::uint32_t word) {
        Dst::Row32 data;
        data.fill(layout::fp32_to_dst(word));
        state.dst.write32(row, data);
    }

    State state;
    MatrixUnit unit{state};
};

}  // namespace stripesim::coprocessor
