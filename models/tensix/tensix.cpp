#include "models/tensix/tensix.hpp"

#include <algorithm>
#include <cstring>

#include "models/niu/niu.hpp"
#include "models/tensix/coprocessor_bay.hpp"

namespace stripesim {
namespace {

bool are_whole_registers(std::uint64_t address, std::size_t size) {
    return address + size <= 1ULL << 32U && (address | size) % 4 == 0;
}

TransferFault no_such_bytes(std::uint64_t address, std::size_t size) {
    return {TransferFault::Cause::remote_address, {}, address, static_cast<std::uint32_t>(size)};
}

}  // namespace

Tensix::Tensix(TensixSite& site, TileMemory& memory, L1Conflicts& conflicts,
               const std::array<Niu*, noc_count>& nius)
    : site_(site),
      memory_(memory),
      conflicts_(conflicts),
      soft_reset_([this](Processor processor, bool held, Cycle cycle) { set_reset(processor, held, cycle); },
                  [this] {
                      if (bay_) coprocessor().reset_packers();
                  }),
      bus_{{{{niu::base_address, niu::noc_stride}, nius[0]},
            {{niu::base_address + niu::noc_stride, niu::noc_stride}, nius[1]},
            {{TileMemory::overlay_base, TileMemory::overlay_bytes}, &memory},
            {WallClock::registers, &wall_clock_},
            {{tile_register::soft_reset, 4}, &soft_reset_},
            {{site.spec.reset_pc_registers, tile_register::reset_pc_bytes}, &reset_pcs_}}} {
    memory.on_delivery([this](std::uint32_t address, std::uint32_t size) {
        forget_repeats(nullptr);
        changed({address, size}, site_.clock.now());
    });
    for (std::uint32_t noc = 0; noc < noc_count; ++noc) {
        nius[noc]->on_change([this, base = niu::base_address + noc * niu::noc_stride](std::uint32_t offset) {
            if (!riscs_.empty()) changed({base + offset, 4}, site_.clock.now());
        });
    }
}

Tensix::~Tensix() = default;

CoprocessorBay& Tensix::bay() const {
    // Until it is built it is as reset leaves it, so building it changes nothing that can be seen.
    if (!bay_) bay_ = std::make_unique<CoprocessorBay>(const_cast<Tensix&>(*this), conflicts_);
    return *bay_;
}

coprocessor::Coprocessor& Tensix::coprocessor() const { return bay().unit(); }
bool Tensix::coprocessor_is_busy() const { return bay_ && bay_->unit().is_busy(); }

CodeMemory Tensix::code_memory(std::uint32_t pc) const {
    constexpr std::uint32_t ram = coprocessor::address::instruction_ram;
    return pc - ram < site_.spec.coprocessor.instruction_ram_bytes ? CodeMemory{ram, bay().instruction_ram()}
                                                                   : CodeMemory{0, l1()};
}

Risc& Tensix::risc(Processor processor) {
    const auto built = std::ranges::find(riscs_, processor, &Risc::processor);
    return built != riscs_.end() ? **built : *riscs_.emplace_back(std::make_unique<Risc>(*this, processor));
}

void Tensix::set_reset(Processor processor, bool held, Cycle cycle) {
    if (held) return risc(processor).hold();
    risc(processor).release(reset_pcs_.of(processor), cycle);
}

std::uint8_t* Tensix::find_local_ram(std::uint64_t address, std::size_t size) {
    const std::uint64_t window = (address >> 32U) - 1;
    const std::uint64_t offset = address & 0xFFFFFFFF;
    if (window >= processor_count) return nullptr;
    const std::span<std::uint8_t> ram = risc(static_cast<Processor>(window)).local_ram();
    return offset + size <= ram.size() ? ram.data() + offset : nullptr;
}

std::optional<TransferFault> Tensix::host_read(std::uint64_t address, std::span<std::uint8_t> out) {
    const std::uint8_t* bytes = memory_.find(address, out.size());
    if (bytes != nullptr) l1_use().read(address, out.size());
    if (bytes == nullptr) bytes = find_local_ram(address, out.size());
    if (bytes != nullptr) {
        std::copy_n(bytes, out.size(), out.data());
        return std::nullopt;
    }
    if (!are_whole_registers(address, out.size())) return no_such_bytes(address, out.size());
    for (std::size_t done = 0; done < out.size(); done += 4) {
        const auto word =
            read({.address = static_cast<std::uint32_t>(address + done), .cycle = site_.clock.now()});
        if (!word) return no_such_bytes(address + done, 4);
        std::memcpy(&out[done], &*word, 4);
    }
    return std::nullopt;
}

std::optional<TransferFault> Tensix::host_write(std::uint64_t address, std::span<const std::uint8_t> data,
                                                Issuer issuer) {
    if (memory_.find(address, data.size()) != nullptr) {
        memory_.deliver(static_cast<std::uint32_t>(address), data);
        return std::nullopt;
    }
    if (std::uint8_t* bytes = find_local_ram(address, data.size())) {
        std::ranges::copy(data, bytes);
        return std::nullopt;
    }
    if (!are_whole_registers(address, data.size())) return no_such_bytes(address, data.size());
    const Cycle now = site_.clock.now();
    for (std::size_t done = 0; done < data.size(); done += 4) {
        const Access access{.address = static_cast<std::uint32_t>(address + done), .cycle = now};
        std::uint32_t word = 0;
        std::memcpy(&word, &data[done], 4);
        if (is_coprocessors(access.address) &&
            coprocessor().store_kind(access, word) != StoreKind::unmodelled) {
            coprocessor().store(access, word);
            continue;
        }
        const Mapping* mapping = mapping_at(access.address);
        if (mapping == nullptr || mapping->device->store_kind(access.address - mapping->range.address,
                                                              word) == StoreKind::unmodelled)
            return no_such_bytes(access.address, 4);
        if (const auto refusal = write_register(*mapping, access, word, issuer)) return refusal;
    }
    return std::nullopt;
}

const Tensix::Mapping* Tensix::mapping_at(std::uint32_t address) const {
    for (const Mapping& mapping : bus_) {
        if (mapping.range.holds(address)) return &mapping;
    }
    return nullptr;
}

std::optional<std::uint32_t> Tensix::read(const Access& access) const {
    const std::uint32_t address = access.address & ~3U;
    std::optional<std::uint32_t> word;
    if (is_l1(address | 3U)) {
        l1_use().read(address, 4);
        std::memcpy(&word.emplace(), &l1()[address], 4);
    } else if (const Mapping* mapping = mapping_at(address)) {
        word = mapping->device->load(address - mapping->range.address, access.cycle);
    } else if (is_coprocessors(address)) {
        word = coprocessor().load({.address = address, .cycle = access.cycle, .core = access.core});
    }
    if (!word) return std::nullopt;
    return access.part_of(*word);
}

bool Tensix::only_sets(std::uint32_t address, std::uint32_t value) const {
    const Mapping* mapping = mapping_at(address);
    if (mapping == nullptr || address == tile_register::soft_reset) return false;
    const StoreKind kind = mapping->device->store_kind(address - mapping->range.address, value);
    return kind == StoreKind::early || kind == StoreKind::shared;
}

void Tensix::write_l1(const Access& access, std::uint32_t value) {
    std::memcpy(&l1()[access.address], &value, access.size);
    changed({access.address, access.size}, access.cycle);
}

std::optional<TransferFault> Tensix::write_register(const Mapping& mapping, const Access& access,
                                                    std::uint32_t value, Issuer issuer) {
    const std::uint32_t offset = (access.address & ~3U) - mapping.range.address;
    if (access.size < 4) value = access.put_in(mapping.device->load(offset, access.cycle).value(), value);
    const auto refusal = mapping.device->store(offset, value, access.cycle, issuer);
    // An NIU says for itself which of its registers change.
    if (!niu::is_register(access.address)) changed({access.address, access.size}, access.cycle);
    return refusal;
}

std::shared_ptr<const Code> Tensix::fetch(std::uint32_t pc) {
    auto code = decode(pc);
    if (code->size() > 0 && is_l1(pc) && std::ranges::count(code_ranges_, code->range()) == 0) {
        l1_use().load(code->range().address, code->range().size);
        code_ranges_.push_back(code->range());
        fetched_.cover(code->range());
    }
    return code;
}

void Tensix::changed(AddressRange range, Cycle cycle) {
    const auto is_hit = [range](AddressRange code) { return code.overlaps(range); };
    const bool is_code = fetched_.overlaps(range) && std::erase_if(code_ranges_, is_hit) > 0;
    for (const auto& risc : riscs_) {
        if (is_code) risc->drop_code(range, cycle);
        if (risc->state() == Risc::State::asleep) risc->notice_change(range, cycle);
    }
}

void Tensix::forget_repeats(const Risc* except) {
    for (const auto& risc : riscs_) {
        if (risc.get() != except) risc->forget_repeats();
    }
}

bool Tensix::is_polled(const Access& access) const {
    const auto same_word = [&](const SpinDetector::Load& load) {
        return load.access.address / 4 == access.address / 4;
    };
    return std::ranges::any_of(
        riscs_, [&](const auto& risc) { return std::ranges::any_of(risc->polled(), same_word); });
}

AddressRange Tensix::polled_l1() const {
    AddressRange words;
    for (const auto& risc : riscs_) {
        for (const SpinDetector::Load& load : risc->polled()) {
            if (is_l1(load.access.address)) words.cover({load.access.address & ~3U, 4});
        }
    }
    return words;
}

}  // namespace stripesim
