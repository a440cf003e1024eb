#include "models/coprocessor/control/debug_registers.hpp"

namespace stripesim::coprocessor {
namespace {

/// From tt-metal's tensix.h.
enum DebugOffset : std::uint32_t {
    config_choice = 0x58,
    array_enable = 0x60,
    array_choice = 0x64,
    disabled_features = 0x68,
    array_data = 0x6C,
    config_data = 0x78,
};
constexpr std::array wormhole_clock_gating{0x70U, 0x74U, 0x7CU};
constexpr std::array blackhole_clock_gating{0x70U, 0x74U, 0x7CU, 0x240U, 0x244U, 0x248U};

constexpr std::uint32_t narrow_dst_rows_feature = 1U << 11;
/// LLK sets this as a workaround for integer arithmetic. It takes away a saving of power.
constexpr std::uint32_t srca_gating_feature = 1U << 3;
constexpr std::uint32_t dst_array = 2;

}  // namespace

DebugRegisters::DebugRegisters(State& state, const ConfigurationUnit& configuration)
    : state_(state),
      configuration_(configuration),
      words_{{config_choice, 0}, {array_enable, 0}, {array_choice, 0}, {disabled_features, 0}} {
    const auto gating = state.is_blackhole() ? std::span<const std::uint32_t>(blackhole_clock_gating)
                                             : std::span<const std::uint32_t>(wormhole_clock_gating);
    for (const std::uint32_t offset : gating) words_[offset] = 0;
}

std::optional<std::uint32_t> DebugRegisters::chosen_dst_word() const {
    const Instruction choice{words_.at(array_choice)};
    if (words_.at(array_enable) == 0 || choice.field(16, 3) != dst_array) return std::nullopt;
    state_.show_data();
    const Dst::Row16 row = state_.dst.read16(choice.field(0, 12));
    const std::uint32_t column = 2 * choice.field(12, 3);
    return row[column] | std::uint32_t{row[column + 1]} << 16;
}

std::optional<std::uint32_t> DebugRegisters::load(std::uint32_t offset, Cycle /*cycle*/) const {
    if (offset == config_data) return configuration_.load(words_.at(config_choice) & 0x7FF);
    if (offset == array_data) return chosen_dst_word();
    const auto word = words_.find(offset);
    return word == words_.end() ? std::nullopt : std::optional(word->second);
}

StoreKind DebugRegisters::store_kind(std::uint32_t offset, std::uint32_t value) const {
    const bool unknown_feature =
        offset == disabled_features && (value & ~(narrow_dst_rows_feature | srca_gating_feature)) != 0;
    return words_.contains(offset) && !unknown_feature ? StoreKind::shared : StoreKind::unmodelled;
}

std::optional<TransferFault> DebugRegisters::store(std::uint32_t offset, std::uint32_t value, Cycle /*cycle*/,
                                                   Issuer /*issuer*/) {
    words_[offset] = value;
    if (offset == disabled_features)
        state_.dst.narrow_rows_are_high_halves = (value & narrow_dst_rows_feature) != 0;
    return std::nullopt;
}

}  // namespace stripesim::coprocessor
