#include "models/niu/command_buffer.hpp"

#include <bit>

#include "models/memory/tile_memory.hpp"
#include "models/niu/atomics.hpp"
#include "models/niu/registers.hpp"

namespace stripesim {
namespace {

TransferKind kind_of(std::uint32_t control) {
    if ((control & niu::atomic) != 0) return TransferKind::atomic_increment;
    if ((control & niu::write) == 0) return TransferKind::read;
    return (control & niu::inline_data) != 0 ? TransferKind::inline_write : TransferKind::write;
}

/// The address register that names the other tile, and the one that names where the answer goes.
std::uint32_t far_end(TransferKind kind) {
    return kind == TransferKind::write ? niu::return_address : niu::target_address;
}

std::uint32_t near_end(TransferKind kind) {
    return kind == TransferKind::write ? niu::target_address : niu::return_address;
}

/// Both halves of the mask enable the bytes of one aligned line. One that lies within the first word is taken
/// to be for the addressed word: the headers in kernels/api do not shift it.
void decode_inline_mask(Transfer& transfer, std::uint32_t mask) {
    const std::uint32_t line = (mask | mask >> 16U) & 0xFFFFU;
    transfer.byte_enables = line;
    if (line <= 0xF) return;
    const auto first = static_cast<std::uint32_t>(std::countr_zero(line)) / 4 * 4;
    transfer.remote_address = transfer.remote_address / 16 * 16 + first;
    transfer.byte_enables = line >> first;
    transfer.bytes = (static_cast<std::uint32_t>(std::bit_width(line)) - first + 3) / 4 * 4;
}

void decode_write_mask(Transfer& transfer, std::uint64_t mask) {
    transfer.masked = true;
    transfer.byte_enables = mask;
    transfer.bytes = static_cast<std::uint32_t>(std::bit_width(mask));
    transfer.local_address &= ~15U;
    transfer.remote_address &= ~std::uint64_t{15};
}

std::uint32_t length_of(const Transfer& transfer) {
    if (transfer.kind == TransferKind::inline_write) return static_cast<std::uint32_t>(transfer.byte_enables);
    if (transfer.kind != TransferKind::atomic_increment) return transfer.bytes;
    return transfer.atomic_instruction != 0 ? transfer.atomic_instruction
                                            : niu::increment_of_word(transfer.remote_address);
}

std::uint32_t control_of(const Transfer& transfer) {
    const auto bit = [](bool set, std::uint32_t mask) { return set ? mask : 0; };
    constexpr std::array<std::uint32_t, 4> kinds{0, niu::write, niu::write | niu::inline_data, niu::atomic};
    return kinds[static_cast<std::size_t>(transfer.kind)] | bit(!transfer.posted, niu::wants_ack) |
           bit(transfer.multicast.has_value(), niu::multicast) | bit(transfer.linked, niu::linked) |
           bit(transfer.static_vc, niu::static_vc) | bit(transfer.loopback, niu::include_sender) |
           std::uint32_t{transfer.vc} << niu::vc_shift;
}

}  // namespace

CommandBuffer::CommandBuffer(const Transfer& transfer, const NiuRegisterMap& map,
                             const FloorPlan& floor_plan) {
    CommandBuffer& at = *this;
    const auto packed = [&](NocCoord tile) {
        return pack_coordinates(floor_plan.to_translated(tile, transfer.noc));
    };
    const std::uint32_t coordinates =
        transfer.multicast ? packed(transfer.multicast->start) << 12U | packed(transfer.multicast->end)
                           : packed(transfer.remote);
    const std::uint32_t remote = far_end(transfer.kind);
    at[remote] = static_cast<std::uint32_t>(transfer.remote_address);
    at[remote + niu::mid] = static_cast<std::uint32_t>(transfer.remote_address >> 32U) |
                            (map.coordinates_in_hi ? 0 : coordinates << 4U);
    at[remote + niu::hi] = map.coordinates_in_hi ? coordinates : 0;
    at[near_end(transfer.kind)] =
        transfer.kind == TransferKind::atomic_increment ? transfer.answer_address : transfer.local_address;
    at[niu::packet_tag] = std::uint32_t{transfer.transaction_id} << niu::transaction_id_shift;
    at[niu::control] = control_of(transfer);
    at[niu::length] = length_of(transfer);
    at[map.atomic_data] = transfer.operand;
}

std::uint32_t CommandBuffer::coordinates(std::uint32_t end, const NiuRegisterMap& map) const {
    return map.coordinates_in_hi ? (*this)[end + niu::hi] : (*this)[end + niu::mid] >> 4U;
}

void CommandBuffer::decode_payload(Transfer& transfer, const NiuRegisterMap& map) const {
    const CommandBuffer& at = *this;
    const std::uint32_t remote = far_end(transfer.kind);
    const std::uint32_t high = at[remote + niu::mid] & (map.coordinates_in_hi ? ~0U : 0xFU);
    transfer.remote_address = std::uint64_t{high} << 32U | at[remote];
    // A register is always written whole, whatever the mask.
    const bool to_register = high == 0 && at[remote] >= TileMemory::first_register;
    transfer.bytes = 4;
    if (transfer.kind == TransferKind::atomic_increment) {
        transfer.operand = at[map.atomic_data];
        transfer.atomic_instruction = static_cast<std::uint16_t>(at[niu::length]);
        transfer.answer_address = at[niu::return_address];
    } else if (transfer.kind == TransferKind::inline_write) {
        transfer.operand = at[map.atomic_data];
        if (!to_register) decode_inline_mask(transfer, at[niu::length]);
    } else {
        transfer.local_address = at[near_end(transfer.kind)];
        if (transfer.kind == TransferKind::read || (at[niu::control] & niu::byte_enabled) == 0) {
            transfer.bytes = at[niu::length];
        } else if (!to_register) {
            const std::uint64_t mask_high = map.coordinates_in_hi ? at[niu::length_high] : 0;
            decode_write_mask(transfer, mask_high << 32U | at[niu::length]);
        }
    }
}

const char* CommandBuffer::unmodelled_in(const Transfer& transfer, const NiuRegisterMap& map,
                                         const NiuConfiguration& configuration) const {
    constexpr std::uint32_t to_overlay = 1U << 6;
    constexpr std::uint32_t header_store = 1U << 9;
    const CommandBuffer& at = *this;
    const auto is_set = [&](std::uint32_t bits) { return (at[niu::control] & bits) != 0; };
    const bool is_write = is_set(niu::write);
    const bool has_length = transfer.kind == TransferKind::read ||
                            (transfer.kind == TransferKind::write && !is_set(niu::byte_enabled));
    if (is_write && is_set(niu::atomic)) return "the reserved request type 3";
    if (is_set(niu::priority)) return "NOC_CMD_ARB_PRIORITY";
    if (is_set(niu::accumulating)) return "NOC_CMD_L1_ACC_AT_EN";
    if (is_set(niu::multicast) && is_set(niu::y_major)) return "NOC_CMD_BRCST_XY";
    if (is_write && (at[niu::packet_tag] & to_overlay) != 0) return "delivery to the receiver's overlay";
    if (is_write && transfer.posted && (at[niu::packet_tag] & header_store) != 0)
        return "NOC_PACKET_TAG_HEADER_STORE";
    if (has_length && map.coordinates_in_hi && at[niu::length_high] != 0)
        return "a length in NOC_AT_LEN_BE_1";
    if (is_set(niu::atomic) && !niu::is_atomic(at[niu::length], map.coordinates_in_hi))
        return "an atomic that the chip's documents do not define";
    // Zeros, which only DRAM could be meant by, are left by hosts that load no firmware to set them.
    const std::uint32_t answer_to = coordinates(near_end(transfer.kind), map) & 0xFFFU;
    if (!transfer.posted && transfer.kind != TransferKind::inline_write && answer_to != 0 &&
        !configuration.is_here(answer_to))
        return "an answer that goes to another tile";
    return nullptr;
}

/// The fields are those of tt-metal's `get_noc_exclude_region`, in the NoC's raw coordinates.
bool CommandBuffer::decode_exclusion(Transfer& transfer, const NiuConfiguration& configuration) const {
    const std::uint32_t exclude = (*this)[niu::broadcast_exclude];
    const auto is_set = [&](unsigned bit) { return (exclude >> bit & 1U) != 0; };
    if (!transfer.multicast || !is_set(22)) return true;
    const TranslatedCoord corner = unpack_coordinates(exclude >> 8U);
    const auto [x, y] = configuration.raw({corner.x, corner.y});
    const bool mirrored = configuration.raw({}) != TranslatedCoord{};
    transfer.excluded = Quadrant{{x, y}, is_set(20) != mirrored, is_set(21) != mirrored};
    const TranslatedCoord start = configuration.raw(transfer.multicast->start);
    const TranslatedCoord end = configuration.raw(transfer.multicast->end);
    return start.x <= end.x && start.y <= end.y;
}

bool CommandBuffer::may_signal() const {
    const TransferKind kind = kind_of((*this)[niu::control]);
    return kind == TransferKind::write ? (*this)[niu::length] <= longest_signal_bytes
                                       : kind != TransferKind::read;
}

std::variant<Transfer, TransferFault> CommandBuffer::decode(const NiuRegisterMap& map,
                                                            const NiuConfiguration& configuration) const {
    const CommandBuffer& at = *this;
    const std::uint32_t control = at[niu::control];
    Transfer transfer;
    transfer.kind = kind_of(control);
    transfer.vc = static_cast<std::uint8_t>(control >> niu::vc_shift & 7U);
    transfer.transaction_id =
        static_cast<std::uint8_t>(at[niu::packet_tag] >> niu::transaction_id_shift & 0xFU);
    transfer.static_vc = (control & niu::static_vc) != 0;
    transfer.posted = transfer.kind != TransferKind::read && (control & niu::wants_ack) == 0;
    transfer.linked = (control & niu::linked) != 0;
    transfer.loopback = (control & niu::include_sender) != 0;
    decode_payload(transfer, map);

    const std::uint32_t packed = coordinates(far_end(transfer.kind), map);
    const bool multicast = (control & niu::multicast) != 0;
    const TranslatedCoord end = unpack_coordinates(packed);
    const TranslatedCoord start = multicast ? unpack_coordinates(packed >> 12U) : end;
    const auto start_tile = configuration.tile_at(start);
    const auto end_tile = multicast ? configuration.tile_at(end) : start_tile;
    if (!start_tile || !end_tile) {
        return TransferFault{TransferFault::Cause::off_grid, start_tile ? end : start,
                             transfer.remote_address, transfer.bytes};
    }
    transfer.remote = *start_tile;
    if (multicast) transfer.multicast = Rectangle{*start_tile, *end_tile};

    const char* feature = unmodelled_in(transfer, map, configuration);
    if (map.coordinates_in_hi && !decode_exclusion(transfer, configuration))
        feature = "NOC_BRCST_EXCLUDE in a rectangle that wraps";
    if (feature == nullptr) return transfer;
    return TransferFault{TransferFault::Cause::unmodelled_command, end, transfer.remote_address,
                         transfer.bytes, feature};
}

void CommandBuffer::note_sent(const Transfer& transfer, const NiuRegisterMap& map,
                              const NiuConfiguration& configuration, std::uint32_t packet_bytes) {
    CommandBuffer& at = *this;
    if (transfer.bytes > packet_bytes) {
        const std::uint32_t before_last = (transfer.bytes - 1) / packet_bytes * packet_bytes;
        at[niu::target_address] += before_last;
        at[niu::return_address] += before_last;
        at[niu::length] -= before_last;
    }
    if (map.coordinates_in_hi) return;
    const auto write_back = [&](NocCoord tile, unsigned shift) {
        // Firmware's tables let raw coordinates through. With others, a command that is sent again would
        // stray.
        const TranslatedCoord raw = configuration.raw(tile);
        if (configuration.tile_at(raw) != tile) return;
        std::uint32_t& mid = at[far_end(transfer.kind) + niu::mid];
        mid = (mid & ~(0xFFFU << shift)) | pack_coordinates(raw) << shift;
    };
    write_back(transfer.multicast ? transfer.multicast->end : transfer.remote, 4);
    if (transfer.multicast) write_back(transfer.multicast->start, 16);
}

}  // namespace stripesim
