#include "models/coprocessor/wait_gate.hpp"

#include <algorithm>

namespace stripesim::coprocessor {
namespace {

constexpr std::uint32_t every_block = 0x1FF;
constexpr std::uint32_t default_block = 1U << 6;

/// The bits of a wait's block mask that hold back a unit's instructions.
constexpr std::uint32_t blocks_of(Unit unit) {
    switch (unit) {
        case Unit::misc: return 0x001;
        case Unit::sync: return 0x002;
        case Unit::packers: return 0x005;
        case Unit::unpackers: return 0x009;
        case Unit::mover: return 0x011;
        case Unit::scalar: return 0x021;
        case Unit::matrix: return 0x040;
        case Unit::configuration: return 0x080;
        case Unit::vector: return 0x100;
        default: return 0;
    }
}

/// What the bits of STALLWAIT's condition mask stand for on one chip.
struct Conditions {
    std::uint32_t by_default;
    /// Four bits: SrcA and SrcB are the unpackers', then the matrix unit's. The mover's bit follows them.
    int first_bank_bit;
    /// By `Pipe`.
    std::array<std::uint32_t, 7> pipes;
};
constexpr Conditions wormhole_conditions{0x7F, 8, {0x1, 0x2, 0x4, 0x78, 0x80, 0x4000, 0}};
constexpr Conditions blackhole_conditions{0x0F, 5, {0x1, 0x2, 0x4, 0x08, 0x10, 0x800, 0x1000}};

}  // namespace

void WaitGate::latch(Instruction wait, Cycle cycle, const Backend& backend, Cycle mover_done) {
    *this = {};
    blocked_ = wait.field(15, 9) == 0 ? default_block : wait.field(15, 9);
    blocks_semaphore_waits_ = backend.state.is_blackhole();
    met_ = cycle + 1;
    if (wait.opcode() == Opcode::stallwait) {
        latch_conditions(wait.field(0, 15), wait.thread, backend, mover_done);
    } else if (wait.field(0, 2) == 0) {
        latch_conditions(0, wait.thread, backend, mover_done);
    } else {
        semaphore_wait_ = wait;
    }
    review(backend, cycle);
}

/// A RISC's stores to the configuration land at once here, so the condition that waits for them is always
/// met.
void WaitGate::latch_conditions(std::uint32_t conditions, std::uint32_t thread, const Backend& backend,
                                Cycle mover_done) {
    const Conditions& bits = backend.state.is_blackhole() ? blackhole_conditions : wormhole_conditions;
    if (conditions == 0) conditions = bits.by_default;
    for (std::size_t pipe = 0; pipe < bits.pipes.size(); ++pipe) {
        if ((conditions & bits.pipes[pipe]) != 0)
            met_ = std::max(met_, backend.drained(thread, static_cast<Pipe>(pipe)));
    }
    const std::uint32_t banks = conditions >> bits.first_bank_bit;
    if ((banks & 0x10) != 0) met_ = std::max(met_, mover_done);
    if ((banks & 0xF) != 0)
        bank_wait_ = {static_cast<std::uint8_t>(banks & 3), static_cast<std::uint8_t>(banks >> 2 & 3), 0};
}

void WaitGate::review(const Backend& backend, Cycle cycle) {
    if (semaphore_wait_ && backend.sync.satisfies(*semaphore_wait_)) {
        semaphore_wait_.reset();
        met_ = std::max(met_, cycle + 1);
    }
    if (const Cycle since = bank_wait_ ? backend.met_since(*bank_wait_) : never; since != never) {
        bank_wait_.reset();
        met_ = std::max(met_, since);
    }
}

Cycle WaitGate::opens_for(Instruction instruction, Unit unit) const {
    const Opcode opcode = instruction.opcode();
    const bool always = opcode == Opcode::stallwait || (opcode == Opcode::semwait && blocks_semaphore_waits_);
    if (!always && (blocked_ & blocks_of(unit)) == 0 && blocked_ != every_block) return 0;
    // The block lifts a cycle after its conditions are met.
    return semaphore_wait_ || bank_wait_ ? never : met_ + 1;
}

}  // namespace stripesim::coprocessor
