#pragma once

#include <catch2/catch.hpp>
#include <cstdint>
#include <cstring>
#include <vector>

#include "models/coprocessor/pack/fields.hpp"
#include "models/coprocessor/pack/packers.hpp"

namespace stripesim::coprocessor::pack {

using Words = std::vector<std::uint32_t>;

/// Packers as the LLK's configure_pack leaves them, and an L1 that is all `untouched`.
struct Bench {
    static constexpr std::uint32_t tile = 0x1000;
    static constexpr std::uint8_t untouched = 0xEE;
    static constexpr std::uint32_t thread = 2;
    // PACR's fields.
    static constexpr std::uint32_t last = 1, flush = 2, zeros = 1 << 12, strided = 1 << 17;
    static constexpr std::uint32_t select(std::uint32_t mask) { return mask << 8; }
    static constexpr std::uint32_t modifier(std::uint32_t index) { return index << 15; }

    Bench(Generation generation, DataFormat in, DataFormat out) : state(generation, l1) {
        const auto code = static_cast<std::uint32_t>(in);
        const std::uint32_t size = code % 4 == 0 ? 4 : code % 4 == 1 ? 2 : 1;
        for (std::uint32_t index = 0; index < 4; ++index) {
            set_own(index, field::uncompressed, 1);
            set_own(index, field::in_format, code);
            set_own(index, field::out_format, static_cast<std::uint32_t>(out));
            set(field::rows_per_plane, 16, index);
        }
        set(field::dst_format, code);
        set(field::reads_wide, size == 4 ? 1 : 0);
        set(field::in_x_stride, state.is_blackhole() ? 0 : size);
        set(field::in_y_stride, 16 * size);
        set(field::in_z_stride, 256 * size);
        set(field::in_w_stride, 1024 * size);
        set(field::edge_mask, 0xFFFF);
        set(field::destination, 1U << 31 | (tile / 16 - 1));
        columns(0, 15);
    }

    void set(const ConfigField& field, std::uint32_t value, std::uint32_t words = 0) {
        const BitRange range = field.on(state.generation);
        const auto mask = static_cast<std::uint32_t>(((std::uint64_t{1} << range.width) - 1) << range.first);
        std::uint32_t& word = state.config.banks[0][range.word + words];
        word = (word & ~mask) | (value << range.first & mask);
    }
    void set_own(std::uint32_t index, const ConfigField& field, std::uint32_t value) {
        set(field, value, field::block_of(state.generation, index));
    }
    void set_modifier(std::uint32_t index, std::uint16_t word) {
        state.config.threads[thread][field::address_modifier.on(state.generation).word + index] = word;
    }
    Adc::Channels& adc() { return state.adcs[thread].packers; }
    void columns(std::uint32_t first, std::uint32_t final) {
        adc()[0].x.set(first);
        adc()[1].x.set(final);
    }

    PackWork pacr(std::uint32_t fields) { return packers.execute({0x41000000 | fields, thread}); }

    /// Each datum of 16-bit Dst becomes its own index.
    void number_dst() {
        for (std::uint32_t row = 0; row < Dst::row_count; ++row) {
            Dst::Row16 data{};
            for (std::uint32_t column = 0; column < 16; ++column)
                data[column] = static_cast<std::uint16_t>(row * 16 + column);
            state.dst.write16(row, data);
        }
    }

    Words read(std::uint32_t address, std::uint32_t size, std::uint32_t count) const {
        Words words(count);
        for (std::uint32_t index = 0; index < count; ++index)
            std::memcpy(&words[index], &l1.at(address + index * size), size);
        return words;
    }

    std::vector<std::uint8_t> l1 = std::vector<std::uint8_t>(0x4000, untouched);
    State state;
    Packers packers{state};
};

inline Generation either_chip() { return GENERATE(Generation::wormhole, Generation::blackhole); }

}  // namespace stripesim::coprocessor::pack
