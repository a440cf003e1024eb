#include "models/tensix/tile_control.hpp"

#include <utility>

namespace stripesim {
namespace {

constexpr std::uint32_t every_core_held = [] {
    std::uint32_t bits = 0;
    for (int core = 0; core < processor_count; ++core)
        bits |= tile_register::reset_of(static_cast<Processor>(core)).held;
    return bits;
}();
constexpr std::uint32_t packers_held = 0x3C;
constexpr std::uint32_t without_effect = ~0U << 23;

}  // namespace

std::uint32_t ResetPcs::of(Processor processor) const {
    const tile_register::CoreReset reset = tile_register::reset_of(processor);
    return (words_[reset.overrides / 4] & reset.overridden) != 0 ? words_[reset.pc / 4] : reset.default_pc;
}

std::optional<std::uint32_t> ResetPcs::load(std::uint32_t offset, Cycle /*cycle*/) const {
    return words_[offset / 4];
}

StoreKind ResetPcs::store_kind(std::uint32_t /*offset*/, std::uint32_t /*value*/) const {
    return StoreKind::shared;
}

std::optional<TransferFault> ResetPcs::store(std::uint32_t offset, std::uint32_t value, Cycle /*cycle*/,
                                             Issuer /*issuer*/) {
    words_[offset / 4] = value;
    return std::nullopt;
}

SoftReset::SoftReset(Listener listener, std::function<void()> reset_packers)
    : listener_(std::move(listener)), reset_packers_(std::move(reset_packers)), value_(every_core_held) {}

std::optional<std::uint32_t> SoftReset::load(std::uint32_t /*offset*/, Cycle /*cycle*/) const {
    return value_;
}

/// The other bits reset the other parts of the coprocessor.
StoreKind SoftReset::store_kind(std::uint32_t /*offset*/, std::uint32_t value) const {
    return (value & ~(every_core_held | packers_held | without_effect)) == 0 ? StoreKind::shared
                                                                             : StoreKind::unmodelled;
}

std::optional<TransferFault> SoftReset::store(std::uint32_t /*offset*/, std::uint32_t value, Cycle cycle,
                                              Issuer /*issuer*/) {
    const std::uint32_t changed = std::exchange(value_, value) ^ value;
    if ((changed & value & packers_held) != 0) reset_packers_();
    for (int core = 0; core < processor_count; ++core) {
        const auto processor = static_cast<Processor>(core);
        const std::uint32_t bit = tile_register::reset_of(processor).held;
        if ((changed & bit) != 0) listener_(processor, (value & bit) != 0, cycle);
    }
    return std::nullopt;
}

}  // namespace stripesim
