#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "models/clock/cycle.hpp"
#include "models/riscv/code.hpp"
#include "models/riscv/origin.hpp"
#include "models/tensix/processor.hpp"

namespace stripesim {

/// A load or a store that a core cannot finish by itself.
struct Access {
    std::uint32_t pc = 0;
    /// A multiple of `size`.
    std::uint32_t address = 0;
    std::uint32_t size = 4;
    Cycle cycle = 0;
    /// It must see memory as it is at `cycle`, even in L1: it is an atomic, or a load in a polling loop.
    bool timed = false;
    Origin address_origin = 0;
    /// Of what a store stores.
    Origin value_origin = 0;
    /// Nothing if it comes from the host or the NoC.
    std::optional<Processor> core = {};

    /// Its bytes of the word that it lies in, and that word with them replaced.
    std::uint32_t part_of(std::uint32_t word) const { return (word & mask()) >> 8 * (address % 4); }
    std::uint32_t put_in(std::uint32_t word, std::uint32_t value) const {
        return (word & ~mask()) | (value << 8 * (address % 4) & mask());
    }
    std::uint32_t mask() const { return ~0U >> (32 - 8 * size) << 8 * (address % 4); }
};

/// A jump out of the run of instructions that a core was in.
struct FarJump {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    Cycle cycle = 0;
};

struct MarkerCall {
    std::uint32_t code = 0;
    std::uint32_t pc = 0;
    Cycle cycle = 0;
    std::span<const std::uint32_t> operands;

    /// Guest code can leave out any operand, which then counts as zero.
    std::uint32_t operand(std::size_t position) const {
        return position < operands.size() ? operands[position] : 0;
    }
};

struct CoreFault {
    enum class Cause : std::uint8_t {
        illegal_instruction,  ///< `value` is the word
        trap,                 ///< `ebreak` or `ecall`
        wild_jump,            ///< `value` is the target
        bad_load,             ///< `value` is the address
        bad_store,
        unmodelled_csr,  ///< `value` is its number
        stack_overflow,  ///< `value` is the new stack pointer
    };

    Cause cause = Cause::illegal_instruction;
    std::uint32_t value = 0;
};

/// The world around a core. A call that returns false stops the core before the instruction, which it tries
/// again when it next runs.
class Bus {
public:
    virtual ~Bus() = default;

    /// Code that holds `pc`, or is empty and starts there.
    virtual std::shared_ptr<const Code> fetch(std::uint32_t pc) = 0;
    virtual bool load(const Access& access, std::uint32_t& value) = 0;
    virtual bool store(const Access& access, std::uint32_t value) = 0;
    /// A `.ttinsn`, which stores its word to the coprocessor's queue.
    virtual bool push(const Access& access, std::uint32_t word) = 0;
    virtual void jumped(const FarJump& /*jump*/) {}
    /// Any marker but `idle`.
    virtual bool marker(const MarkerCall& marker) = 0;
    /// The hardware ignores the low bits of such an address, and so does the core. This has the true address.
    virtual void misaligned(const Access& access, bool store) = 0;
    /// The data cache holds other bytes than L1 does. The core gets those of L1.
    virtual void stale_load(const Access& /*access*/) {}
    /// The core stops before the instruction, and cannot go on.
    virtual void fault(const CoreFault& fault) = 0;
};

}  // namespace stripesim
