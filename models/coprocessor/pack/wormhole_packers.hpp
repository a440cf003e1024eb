#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/pack/output.hpp"
#include "models/coprocessor/pack/pass.hpp"

namespace stripesim::coprocessor::pack {

/// Four packers, each of which moves consecutive datums to its own place in L1.
class WormholePackers {
public:
    PackWork execute(State& state, Pacr pacr);
    /// Ends the tiles of the packers in `work.active`.
    void close(const State& state, PackWork& work);

    void carry(Archive& archive);

private:
    /// Where in its tile a packer is, for edge masking.
    struct Position {
        std::uint32_t column = 0;
        std::uint32_t row = 0;
        std::uint32_t plane = 0;

        void move_on(std::uint32_t datums, const ConfigView& config, std::uint32_t packer);
    };

    void pack(const State& state, Pacr pacr, std::uint32_t packer, const Adc::Channels& adc, PackWork& work);
    void pack_dst(const State& state, const ConfigView& config, std::uint32_t packer, Pass& pass,
                  PackWork::Read read);

    std::array<Output, 4> outputs_;
    std::array<Position, 4> positions_;
};

}  // namespace stripesim::coprocessor::pack
