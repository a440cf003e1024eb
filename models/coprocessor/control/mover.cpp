#include "models/coprocessor/control/mover.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace stripesim::coprocessor {
namespace {

constexpr std::uint32_t command_offset = 0x10;
constexpr std::uint32_t clock_gating_offset = 0x24;
constexpr std::uint32_t move_command = 0x40;
constexpr std::uint32_t mover_wait_command = 0x46;
constexpr std::uint32_t mover_nop_command = 0x89;
/// Where the mover sees the instruction RAM.
constexpr std::uint64_t instruction_ram_view = 0x40000;
/// Both queues are empty, with room for four commands.
constexpr std::uint32_t idle_status = 0x428;

bool is_clock_gating(std::uint32_t offset) { return offset - clock_gating_offset < 8; }

}  // namespace

std::optional<std::uint32_t> Mover::load(std::uint32_t offset, Cycle cycle) const {
    if (offset == status_offset) return idle_status | (cycle < busy_until_ ? 1U : 0U);
    if (is_clock_gating(offset)) return clock_gating_[(offset - clock_gating_offset) / 4];
    return offset <= command_offset ? std::optional(0U) : std::nullopt;
}

Mover::Move Mover::described() const {
    const auto [from, to, lines, direction] = parameters_;
    return {16ULL * from, 16ULL * to, 16 * (lines & 0xFFFF), (direction & 1) != 0,
            direction % 4 == 0 || direction % 4 == 3};
}

bool Mover::is_modelled(const Move& move) const {
    if (move.copies && move.from + move.bytes > l1_.size()) return false;
    if (move.into_l1) return move.to + move.bytes <= l1_.size();
    return move.copies && move.to >= instruction_ram_view &&
           move.to - instruction_ram_view + move.bytes <= tile_.instruction_ram().size();
}

StoreKind Mover::store_kind(std::uint32_t offset, std::uint32_t value) const {
    if (offset < command_offset || is_clock_gating(offset)) return StoreKind::shared;
    const std::uint32_t command = value & 0xFF;
    const bool is_known = command == mover_wait_command || command == mover_nop_command ||
                          (command == move_command && value >> 31 == 0 && is_modelled(described()));
    return offset == command_offset && is_known ? StoreKind::shared : StoreKind::unmodelled;
}

std::optional<TransferFault> Mover::store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                          Issuer /*issuer*/) {
    if (is_clock_gating(offset)) {
        clock_gating_[(offset - clock_gating_offset) / 4] = value;
    } else if (offset < command_offset) {
        parameters_[offset / 4] = value;
    } else if ((value & 0xFF) == move_command) {
        start(described(), cycle);
    }
    return std::nullopt;
}

void Mover::start(const Move& move, Cycle cycle) {
    const auto offset = static_cast<std::uint32_t>(move.into_l1 ? move.to : move.to - instruction_ram_view);
    std::uint8_t* to = (move.into_l1 ? l1_ : tile_.instruction_ram()).data() + offset;
    if (move.copies) {
        if (l1_use != nullptr)
            move.into_l1 ? l1_use->read(move.from, move.bytes) : l1_use->load(move.from, move.bytes);
        std::memmove(to, l1_.data() + move.from, move.bytes);
    } else {
        std::memset(to, 0, move.bytes);
    }
    tile_.changed({move.into_l1 ? offset : address::instruction_ram + offset, move.bytes}, cycle);
    busy_until_ = std::max(busy_until_, cycle) + static_cast<Cycle>(std::ceil(move.bytes / bytes_per_cycle_));
}

}  // namespace stripesim::coprocessor
