#pragma once

#include <cstdint>
#include <memory>

#include "models/coprocessor/state/instruction.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

/// What the time of one of the vector unit's instructions depends on.
struct VectorWork {
    /// Bit n is LReg n, as Blackhole's automatic stall sees it, which is not always as it is.
    std::uint16_t reads = 0;
    std::uint16_t writes = 0;
    /// The result takes two cycles, as a multiply-add's does. Blackhole holds the next cycle's instruction
    /// back if that reads it.
    bool has_late_result = false;
    /// In the next cycle the unit accepts only SFPNOP.
    bool blocks_next_cycle = false;
};

namespace sfpu {
class Pipeline;
}

/// The vector unit (SFPU): 32 lanes of 32 bits. Its values depend on the order of these calls alone.
class VectorUnit {
public:
    explicit VectorUnit(State& state);
    ~VectorUnit();

    /// One cycle, in which the instructions that SFPLOADMACRO scheduled for it run too. If the
    /// last instruction stalls this one, the cycle of that stall comes first. The result is good until any
    /// unit executes another.
    const VectorWork& execute(Instruction instruction);
    /// Whether SFPLOADMACRO has left work that idle cycles move on. A few of them always make this false.
    bool has_scheduled() const;
    /// Whether it has left work whose delay only further instructions count down. A card's unit stays busy
    /// until they come.
    bool is_starved() const;
    /// A cycle in which the unit is given no instruction.
    void idle_cycle();

    /// A write of PRNG_SEED.
    void seed(std::uint32_t value);
    void reset();

    void carry(Archive& archive);

private:
    State& state_;
    std::unique_ptr<sfpu::Pipeline> pipeline_;
};

}  // namespace stripesim::coprocessor
