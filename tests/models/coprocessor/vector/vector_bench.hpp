#pragma once

#include <cstdint>
#include <initializer_list>

#include "models/coprocessor/state/data_format.hpp"
#include "models/coprocessor/vector/lanes.hpp"
#include "models/coprocessor/vector/vector_unit.hpp"

namespace stripesim::coprocessor::sfpu {

/// The three shapes of instruction. `upper` is Imm12, or VA and VB.
constexpr std::uint32_t encode(Opcode code, std::uint32_t upper = 0, std::uint32_t c = 0, std::uint32_t d = 0,
                               std::uint32_t mode = 0) {
    return static_cast<std::uint32_t>(code) << 24 | (upper & 0xFFF) << 12 | c << 8 | d << 4 | mode;
}
constexpr std::uint32_t encode_imm16(Opcode code, std::uint32_t immediate, std::uint32_t d,
                                     std::uint32_t mode) {
    return encode(code, 0, 0, d, mode) | immediate << 8;
}
constexpr std::uint32_t encode_move(Opcode code, std::uint32_t d, std::uint32_t mode, std::uint32_t low) {
    return encode(code) | d << 20 | mode << 16 | low;
}

inline constexpr std::uint32_t int32_mode = 4;
inline constexpr std::uint32_t no_op = encode(Opcode::sfpnop);
inline constexpr std::uint32_t use_flags = encode(Opcode::sfpencc, 3, 0, 0, 10);
inline constexpr Lanes lane_numbers = generate([](std::uint32_t lane) { return lane; });

/// A vector unit whose LRegs are reached as a program reaches them, through Dst.
struct VectorBench {
    explicit VectorBench(Generation generation) : state(generation, {}), unit(state) {}

    void run(std::initializer_list<std::uint32_t> words) {
        for (const std::uint32_t word : words) unit.execute({word, 1});
    }
    void drain() {
        while (unit.has_scheduled()) unit.idle_cycle();
    }

    void put(std::uint32_t address, const Lanes& value) {
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            Dst::Row32 row;
            row.fill(layout::fp32_to_dst(value[lane]));
            state.dst.write32((address & ~3U) + lane / 8, row, 1U << column(address, lane));
        }
    }
    Lanes at(std::uint32_t address) const {
        return generate([&](std::uint32_t lane) {
            return layout::dst_to_fp32(state.dst.read32((address & ~3U) + lane / 8)[column(address, lane)]);
        });
    }

    void set(std::uint32_t lreg, const Lanes& value) {
        put(scratch, value);
        run({encode_move(Opcode::sfpload, lreg, int32_all_mode, scratch)});
    }
    void set(std::uint32_t lreg, std::uint32_t value) { set(lreg, broadcast(value)); }
    Lanes get(std::uint32_t lreg) {
        run({encode_move(Opcode::sfpstore, lreg, int32_all_mode, scratch)});
        return at(scratch);
    }

    void configure(std::uint32_t number, std::uint32_t value) {
        set(0, value);
        run({encode_imm16(Opcode::sfpconfig, 0, number, 0), no_op});
    }
    /// Changes LReg 7.
    LaneMask enabled() {
        set(7, 0);
        run({encode_move(Opcode::sfploadi, 7, 2, 1)});
        return lanes_where([](std::uint32_t x) { return x == 1; }, get(7));
    }

    State state;
    VectorUnit unit;

private:
    static constexpr std::uint32_t scratch = 252;
    static constexpr std::uint32_t int32_all_mode = 10;
    static std::uint32_t column(std::uint32_t address, std::uint32_t lane) {
        return lane % 8 * 2 + (address >> 1 & 1);
    }
};

}  // namespace stripesim::coprocessor::sfpu
