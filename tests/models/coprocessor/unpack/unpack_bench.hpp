#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "models/coprocessor/unpack/fields.hpp"
#include "models/coprocessor/unpack/unpackers.hpp"

namespace stripesim::coprocessor::unpack::test {

/// Operands of UNPACR, as tt-llk's ckernel_ops.h places them.
inline constexpr std::uint32_t row_search = 1U << 2, next_context = 1U << 3, zeros = 1U << 4, flip = 1U << 6,
                               step_in_z = 1U << 15, step_in_y = 1U << 17, step_out_z = 1U << 19,
                               step_out_y = 1U << 21, second = 1U << 23;

/// Both unpackers of thread 0, set up as the LLK does for a tile of four faces.
struct UnpackBench {
    static constexpr std::uint32_t tile = 0x1000;

    UnpackBench(Generation generation, DataFormat in, DataFormat out, std::uint32_t out_bytes = 2)
        : state(generation, l1) {
        for (std::uint32_t unpacker = 0; unpacker < 2; ++unpacker) {
            set(field::in_format, static_cast<std::uint32_t>(in), unpacker);
            set(field::out_format, static_cast<std::uint32_t>(out), unpacker);
            set(field::y_size, 1, unpacker);
            set(field::z_size, 4, unpacker);
            set(field::throttle, 2, unpacker);
            set(field::z_stride[unpacker], 256 * out_bytes);
            for (std::uint32_t context = 0; context < 8; ++context) {
                set(field::context_is_uncompressed(context), 1, unpacker);
                set(field::tile_base(context), tile / 16 - 1, unpacker);
                set(field::context_x_size(context), 256);
                set(field::context_output(context), 64);
            }
            counters(unpacker)[1].x.set(255);
        }
        set(field::x_size, 256, 1);
        set(field::adds_output_counters, 1);
        set(field::addresses_all_src_a, 1);
    }

    /// Of 16-bit integers, each of which is its place in the tile.
    explicit UnpackBench(Generation generation)
        : UnpackBench(generation, DataFormat::int16, DataFormat::int16) {
        for (std::uint16_t i = 0; i < 4096; ++i) put(i * 2U, i);
    }

    template <class Word>
    static void set_bits(Word& word, BitRange range, std::uint32_t value) {
        const std::uint64_t mask = ((std::uint64_t{1} << range.width) - 1) << range.first;
        word = static_cast<Word>((word & ~mask) | (std::uint64_t{value} << range.first & mask));
    }
    template <class Space>
    void set(const FieldOf<Space>& place, std::uint32_t value, std::uint32_t section = 0) {
        const BitRange range = place.on(state.generation);
        set_bits(state.config.banks[0][range.word + section * (state.is_blackhole() ? 48 : 40)], range,
                 value);
    }
    void set(const ThreadField& place, std::uint32_t value) {
        const BitRange range = place.on(state.generation);
        set_bits(state.config.threads[0][range.word], range, value);
        unpackers.thread_config_written(0, range.word);
    }
    void aim_at_dst() {
        set(field::context_to_dst(0), 1);
        set(field::addresses_all_src_a, 0);
    }

    template <class Word>
    void put(std::uint32_t offset, Word value) {
        std::memcpy(&l1[tile + offset], &value, sizeof value);
    }

    Adc::Channels& counters(std::uint32_t unpacker = 0) { return state.adcs[0].unpackers[unpacker]; }
    UnpackWork unpacr(std::uint32_t operands = 0) { return unpackers.execute({0x42000081 | operands, 0}); }
    UnpackWork nop(std::uint32_t operands) { return unpackers.execute({0x43000000 | operands, 0}); }

    std::uint32_t datum(std::uint32_t row, std::uint32_t column, std::uint32_t src = 0) const {
        return state.src[src].banks[0].rows[row][column];
    }
    /// A 16-bit integer has its high byte at the top of the datum.
    std::uint32_t integer(std::uint32_t row, std::uint32_t column, std::uint32_t src = 0) const {
        return datum(row, column, src) >> 11 << 8 | (datum(row, column, src) & 0xFF);
    }

    std::vector<std::uint8_t> l1 = std::vector<std::uint8_t>(0x4000);
    State state;
    Unpackers unpackers{state};
};

}  // namespace stripesim::coprocessor::unpack::test
