#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "models/coprocessor/pack/work.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

/// Moves datums from Dst to L1: Wormhole's four packers, or Blackhole's one.
class Packers {
public:
    explicit Packers(State& state);
    ~Packers();

    PackWork execute(Instruction instruction);
    void reset();

    /// A store to TDMA-RISC, some of whose registers give PACR_SETREG its address and scale. The rest mean
    /// nothing here.
    void write_tdma_register(std::uint32_t address, std::uint32_t value);

    void carry(Archive& archive);

private:
    struct Pipelines;

    PackWork set_register(Instruction instruction);

    State& state_;
    std::unique_ptr<Pipelines> pipelines_;
    std::uint32_t register_bases_ = 0;
    std::array<std::uint32_t, 4> register_scales_{};
};

}  // namespace stripesim::coprocessor
