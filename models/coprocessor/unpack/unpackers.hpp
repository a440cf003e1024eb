#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/work.hpp"

namespace stripesim::coprocessor {

/// UNPACR and UNPACR_NOP. Unpacker 0 moves datums from L1 to SrcA or Dst, and unpacker 1 to SrcB.
class Unpackers {
public:
    explicit Unpackers(State& state) : state_(state) {}

    static constexpr std::uint32_t unpacker_of(Instruction instruction) { return instruction.field(23, 1); }

    /// The banks that it waits for. They must be so when it is executed.
    SrcNeeds needs(Instruction instruction) const;
    UnpackWork execute(Instruction instruction);
    /// To be called after each SETC16, which can reset or step the thread's context counters.
    void thread_config_written(std::uint32_t thread, std::uint32_t word);

    void carry(Archive& archive);

private:
    UnpackWork execute_unpacr(Instruction instruction);

    State& state_;
    /// By thread, then by unpacker.
    std::array<std::array<std::uint32_t, 2>, thread_count> context_counters_{};
};

}  // namespace stripesim::coprocessor
