#include "models/coprocessor/pack/packers.hpp"

#include "models/coprocessor/pack/blackhole_packer.hpp"
#include "models/coprocessor/pack/fields.hpp"
#include "models/coprocessor/pack/wormhole_packers.hpp"
#include "models/support/archive.hpp"

namespace stripesim::coprocessor {

struct Packers::Pipelines {
    pack::WormholePackers wormhole;
    pack::BlackholePacker blackhole;
};

Packers::Packers(State& state) : state_(state), pipelines_(std::make_unique<Pipelines>()) {}

Packers::~Packers() = default;

void Packers::reset() {
    *pipelines_ = {};
    register_bases_ = 0;
    register_scales_ = {};
}

PackWork Packers::execute(Instruction instruction) {
    if (instruction.opcode() == Opcode::pacr_setreg) return set_register(instruction);
    const pack::Pacr pacr{instruction};
    PackWork work = state_.is_blackhole() ? pipelines_->blackhole.execute(state_, pacr)
                                          : pipelines_->wormhole.execute(state_, pacr);
    work.format = static_cast<DataFormat>(state_.config_of(instruction.thread)(pack::field::out_format));
    return work;
}

void Packers::write_tdma_register(std::uint32_t address, std::uint32_t value) {
    if (address == 0xFFB11038) register_bases_ = value;
    if (address == 0xFFB11028) register_scales_[3] = value >> 16 & 0x1FF;
    if (address != 0xFFB1103C && address != 0xFFB1113C) return;
    for (std::uint32_t scale = 0; scale < 3; ++scale) register_scales_[scale] = value >> scale * 9 & 0x1FF;
}

PackWork Packers::set_register(Instruction instruction) {
    if (state_.is_blackhole()) unmodelled("Blackhole's form of it");
    const pack::Pacr pacr{instruction};
    if (!pacr.flag(23) || pacr.selection() != 0xF || !pacr.flushes() || pacr.is_last())
        unmodelled("any form but Push and Flush on all four packers");

    const std::uint32_t base = pacr.field(22, 1);
    const std::uint32_t address = 0xFFB00000 | (register_bases_ >> (20 + base * 2) & 3) << 18 |
                                  pacr.field(2, 6) << 12 | (register_bases_ >> base * 10 & 0x3FF) << 2;
    if (address < 0xFFB11000) undefined("a register below TDMA-RISC");
    const std::uint32_t low = pacr.field(12, 10);
    const std::uint32_t high =
        low * register_scales_[state_.config_of(pacr.thread)(pack::field::out_format) & 3];

    PackWork work;
    work.active = pacr.selection();
    pipelines_->wormhole.close(state_, work);
    if (address < 0xFFB80000) work.register_write = {address, low | (high & 0x1FFFF) << 12};
    return work;
}

void Packers::carry(Archive& archive) {
    pipelines_->wormhole.carry(archive);
    pipelines_->blackhole.carry(archive);
    archive(register_bases_, register_scales_);
}

}  // namespace stripesim::coprocessor
