#include "models/niu/command_buffer.hpp"

#include "models/niu/registers.hpp"

namespace stripesim {
namespace {

TransferKind kind_of(std::uint32_t control) {
    if ((control & niu::atomic) != 0) return TransferKind::atomic_increment;
    if ((control & niu::write) == 0) return TransferKind::read;
    return (control & niu::inline_data) != 0 ? TransferKind::inline_write : TransferKind::write;
}

TranslatedCoord unpack_coordinates(std::uint32_t bits) {
    return {static_cast<int>(bits & 0x3FU), static_cast<int>(bits >> 6U & 0x3FU)};
}

std::uint32_t pack_coordinates(TranslatedCoord tile) {
    return static_cast<std::uint32_t>(tile.y << 6 | tile.x);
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
    const bool is_write = transfer.kind == TransferKind::write;
    const std::uint32_t remote = is_write ? niu::return_address : niu::target_address;
    at[remote] = static_cast<std::uint32_t>(transfer.remote_address);
    at[remote + niu::mid] = static_cast<std::uint32_t>(transfer.remote_address >> 32U) |
                            (map.coordinates_in_hi ? 0 : coordinates << 4U);
    at[remote + niu::hi] = map.coordinates_in_hi ? coordinates : 0;
    at[is_write ? niu::target_address : niu::return_address] = transfer.local_address;
    at[niu::packet_tag] = std::uint32_t{transfer.transaction_id} << niu::transaction_id_shift;
    at[niu::control] = control_of(transfer);
    at[niu::length] = transfer.kind == TransferKind::inline_write ? transfer.byte_enables : transfer.bytes;
    at[map.atomic_data] = transfer.operand;
}

std::variant<Transfer, TransferFault> CommandBuffer::decode(const NiuRegisterMap& map,
                                                            const FloorPlan& floor_plan, int noc) const {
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

    const bool is_write = transfer.kind == TransferKind::write;
    const std::uint32_t remote = is_write ? niu::return_address : niu::target_address;
    transfer.remote_address = std::uint64_t{at[remote + niu::mid] & 0xFU} << 32U | at[remote];
    if (is_write || transfer.kind == TransferKind::read) {
        transfer.local_address = at[is_write ? niu::target_address : niu::return_address];
        transfer.bytes = at[niu::length];
    } else {
        transfer.bytes = 4;
        transfer.operand = at[map.atomic_data];
        if (transfer.kind == TransferKind::inline_write) transfer.byte_enables = at[niu::length] & 0xFU;
    }

    const std::uint32_t coordinates =
        map.coordinates_in_hi ? at[remote + niu::hi] : at[remote + niu::mid] >> 4U;
    const bool multicast = (control & niu::multicast) != 0;
    const TranslatedCoord end = unpack_coordinates(coordinates);
    const TranslatedCoord start = multicast ? unpack_coordinates(coordinates >> 12U) : end;
    const auto start_tile = floor_plan.to_noc(start, noc);
    const auto end_tile = floor_plan.to_noc(end, noc);
    if (!start_tile || !end_tile) {
        return TransferFault{TransferFault::Cause::off_grid, start_tile ? end : start,
                             transfer.remote_address, transfer.bytes};
    }
    transfer.remote = *start_tile;
    if (multicast) transfer.multicast = Rectangle{*start_tile, *end_tile};
    return transfer;
}

}  // namespace stripesim
