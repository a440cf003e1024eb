#include "models/tensix/coprocessor_bay.hpp"

#include <array>
#include <bit>
#include <utility>

#include "models/tensix/tensix.hpp"

namespace stripesim {

CoprocessorBay::CoprocessorBay(Tensix& tile, L1Conflicts& conflicts)
    : tile_(tile),
      conflicts_(conflicts),
      instruction_ram_(tile.site().spec.coprocessor.instruction_ram_bytes),
      unit_(tile.site().spec.coprocessor, tile.site().clock, tile.site().stepwise, tile.l1(), *this) {
    unit_.set_timed(tile.site().timed);
}

std::optional<std::uint32_t> CoprocessorBay::read_register(std::uint32_t address) {
    return tile_.read({.address = address, .cycle = tile_.site().clock.now()});
}

bool CoprocessorBay::write_register(std::uint32_t address, std::uint32_t value) {
    if (!tile_.only_sets(address, value)) return false;
    did({coprocessor::Deed::Kind::store_register, address, value});
    return !tile_.host_write(address, std::bit_cast<std::array<std::uint8_t, 4>>(value), {});
}

void CoprocessorBay::changed(AddressRange range, Cycle cycle) {
    if (range.address - coprocessor::address::instruction_ram < instruction_ram_.size())
        return tile_.risc(Processor::ncrisc).drop_code(range, cycle);
    tile_.l1_use().steering.filled(range.address, range.size);
    tile_.changed(range, cycle);
}

void CoprocessorBay::invalidate_instruction_caches(std::uint32_t cores) {
    using enum Processor;
    for (const Processor processor : {brisc, trisc0, trisc1, trisc2, ncrisc}) {
        if ((std::exchange(cores, cores >> 1) & 1) != 0) tile_.risc(processor).invalidate_instruction_cache();
    }
}

/// The NoC moves in turns, so a rate is taken over a few of them.
double CoprocessorBay::noc_bytes_per_cycle() {
    const Cycle now = tile_.site().clock.now();
    if (const Cycle elapsed = now - noc_sample_.cycle; elapsed >= Cycle{4} * turn_cycles) {
        const std::uint64_t bytes = (conflicts_.flits - noc_sample_.flits) * tile_.site().flit_bytes;
        noc_sample_ = {now, conflicts_.flits, static_cast<double>(bytes) / static_cast<double>(elapsed)};
    }
    return noc_sample_.bytes_per_cycle;
}

void CoprocessorBay::did(coprocessor::Deed deed) {
    const coprocessor::Queued& queued = unit_.executing();
    deed.instruction = {queued.word, unit_.executing_thread()};
    deed.pc = queued.pc;
    deed.pushed = queued.pushed;
    deed.cycle = tile_.site().timed ? tile_.site().clock.now() : queued.pushed;
    tile_.risc(queued.from_brisc ? Processor::brisc : trisc(unit_.executing_thread())).tell(deed);
}

void CoprocessorBay::resume(Processor processor) { tile_.risc(processor).resume(); }

void CoprocessorBay::fail(Processor processor, const CoprocessorFault& fault) {
    tile_.risc(processor).stop(fault);
}

}  // namespace stripesim
