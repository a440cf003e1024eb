#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/pack/output.hpp"
#include "models/coprocessor/pack/pass.hpp"

namespace stripesim::coprocessor::pack {

/// One packer, which takes up to four rows of Dst at once, and has four contexts of configuration.
class BlackholePacker {
public:
    PackWork execute(State& state, Pacr pacr);

    void carry(Archive& archive);

private:
    /// What one instruction works with.
    struct Job {
        const State& state;
        const ConfigView& config;
        Pacr pacr;
        std::uint32_t context;
        const Adc::Channels& adc;
        Pass& pass;
        PackWork& work;

        /// Of each row, after downsampling.
        std::uint32_t columns() const;
        bool pads() const;
        bool pads_rows() const { return pads() && !pacr.flag(20); }
        std::uint32_t first_tile_row() const;
    };

    std::uint32_t choose_context(const State& state, Pacr pacr);
    void pack(const State& state, Pacr pacr, std::uint32_t context, const Adc::Channels& adc, PackWork& work);
    void refuse_moving_tile(const Pass& pass);
    void pack_zeros(const Job& job);
    void pack_dst(const Job& job);
    void pad_to_16(const Job& job);

    Output output_;
    bool has_packed_ = false;
    /// For each bank of configuration, the context that is next in turn.
    std::array<std::uint32_t, 2> next_context_{};
    std::uint32_t tile_context_ = 0;
    std::uint32_t tile_offset_ = 0;
    /// Where in its tile the packer is, for edge masking.
    std::uint8_t tile_row_ = 0;
    std::uint32_t plane_ = 0;
    /// What earlier tiles add to the count that `pad_to_16` rounds up.
    std::uint32_t earlier_datums_ = 0;
};

}  // namespace stripesim::coprocessor::pack
