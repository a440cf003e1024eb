#include "models/tensix/tensix.hpp"

#include <algorithm>
#include <cstring>

namespace stripesim {
namespace {

constexpr std::array<const char*, processor_count> risc_module_names{"brisc", "ncrisc", "trisc"};

}  // namespace

Tensix::Tensix(const sc_core::sc_module_name& name, const TensixWiring& wiring,
               const std::vector<RiscSetup>& riscs)
    : sc_module(name), wiring_(wiring) {
    for (const RiscSetup& setup : riscs) {
        const auto processor = static_cast<std::size_t>(setup.processor);
        riscs_.push_back(std::make_unique<Risc>(risc_module_names[processor], *this, setup));
        by_processor_[processor] = riscs_.back().get();
    }
    wiring_.memory.on_delivery([this](std::uint32_t address, std::uint32_t size) {
        forget_repeats(nullptr);
        changed(address, size, clock().now());
    });
    for (std::uint32_t noc = 0; noc < noc_count; ++noc) {
        wiring_.nius[noc]->on_change([this, base = niu::base_address + noc * niu::noc_stride](
                                         std::uint32_t offset) { changed(base + offset, 4, clock().now()); });
    }
}

Risc& Tensix::risc(Processor processor) const { return *by_processor_[static_cast<std::size_t>(processor)]; }

NiuRegisters& Tensix::niu_at(std::uint32_t address) const {
    return *wiring_.nius[(address - niu::base_address) / niu::noc_stride];
}

std::optional<std::uint32_t> Tensix::read(const Access& access) const {
    std::uint32_t word = 0;
    const std::uint32_t word_address = access.address & ~3U;
    if (is_niu(word_address)) {
        word = niu_at(word_address).load(niu_offset(word_address));
    } else if (const std::uint8_t* bytes = wiring_.memory.find(word_address, 4)) {
        std::memcpy(&word, bytes, 4);
    } else {
        return std::nullopt;
    }
    return (word >> 8 * (access.address % 4)) & (~0U >> (32 - 8 * access.size));
}

bool Tensix::write(const Access& access, std::uint32_t value) {
    std::uint8_t* bytes = wiring_.memory.find(access.address, access.size);
    if (bytes == nullptr) return false;
    std::memcpy(bytes, &value, access.size);
    changed(access.address, access.size, access.cycle);
    return true;
}

void Tensix::changed(std::uint32_t address, std::uint32_t size, Cycle cycle) {
    for (const auto& risc : riscs_) {
        if (risc->state() == Risc::State::asleep) risc->notice_change(address, size, cycle);
    }
}

void Tensix::forget_repeats(const Risc* except) {
    for (const auto& risc : riscs_) {
        if (risc.get() != except) risc->forget_repeats();
    }
}

bool Tensix::is_polled(const Access& access) const {
    const auto same_word = [&](const PollDetector::Load& load) {
        return load.access.address / 4 == access.address / 4;
    };
    return std::ranges::any_of(
        riscs_, [&](const auto& risc) { return std::ranges::any_of(risc->polled(), same_word); });
}

std::pair<std::uint32_t, std::uint32_t> Tensix::polled_l1() const {
    std::uint32_t first = ~0U;
    std::uint32_t end = 0;
    for (const auto& risc : riscs_) {
        for (const PollDetector::Load& load : risc->polled()) {
            if (!is_l1(load.access.address)) continue;
            first = std::min(first, load.access.address & ~3U);
            end = std::max(end, (load.access.address | 3U) + 1);
        }
    }
    return {first, first < end ? end - first : 0};
}

}  // namespace stripesim
