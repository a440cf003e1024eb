#include "sim/machine/session.hpp"

#include "models/riscv/instruction.hpp"
#include "models/tensix/tile_registers.hpp"

namespace stripesim {
namespace {

/// BRISC's must be at 0, where it always starts.
std::uint32_t boot_address(Processor processor) { return 16 * static_cast<std::uint32_t>(processor); }

/// `jal x0, distance`
std::uint32_t jump_word(std::uint32_t distance) {
    return bits(distance, 20, 1) << 31 | bits(distance, 1, 10) << 21 | bits(distance, 11, 1) << 20 |
           bits(distance, 12, 8) << 12 | 0x6F;
}

}  // namespace

Session::Session(const ChipSpec& spec, Stepping stepping)
    : chip_("chip", spec, stepping), host_("host", chip_) {
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
}

void Session::start(NocCoord tile, Processor processor, std::uint32_t entry) {
    const std::uint32_t boot = boot_address(processor);
    host_.write_word(tile, boot, jump_word(entry - boot));
    const tile_register::CoreReset reset = tile_register::reset_of(processor);
    if (reset.overridden != 0) {
        const std::uint32_t base = chip_.spec().tensix.reset_pc_registers;
        host_.write_word(tile, base + reset.pc, boot);
        host_.write_word(tile, base + reset.overrides,
                         host_.read_word(tile, base + reset.overrides) | reset.overridden);
    }
    host_.write_word(tile, tile_register::soft_reset,
                     host_.read_word(tile, tile_register::soft_reset) & ~reset.held);
}

void Session::stop(NocCoord tile, Processor processor) {
    const std::uint32_t held = tile_register::reset_of(processor).held;
    host_.write_word(tile, tile_register::soft_reset,
                     host_.read_word(tile, tile_register::soft_reset) | held);
}

}  // namespace stripesim
