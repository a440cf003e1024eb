#include "models/tlm/noc_bridge.hpp"

#include <algorithm>
#include <utility>

#include "models/niu/niu.hpp"

namespace stripesim {
namespace {

constexpr int coordinate_shift = 36;
/// A transfer's two addresses must agree in their low bits, and no memory asks for more than these.
constexpr std::uint32_t widest_alignment = 256;
constexpr std::uint32_t slot_bytes = NocBridge::most_payload_bytes + widest_alignment;

std::optional<tlm::tlm_response_status> refusal_of(const tlm::tlm_generic_payload& payload) {
    const std::uint32_t bytes = payload.get_data_length();
    if (!payload.is_read() && !payload.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
    if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (bytes == 0 || bytes > NocBridge::most_payload_bytes || payload.get_streaming_width() < bytes) {
        return tlm::TLM_BURST_ERROR_RESPONSE;
    }
    return std::nullopt;
}

}  // namespace

NocBridge::NocBridge(const sc_core::sc_module_name& name, Chip& chip, NocCoord tile, int noc)
    : sc_module(name), chip_(chip), tile_(tile), noc_(noc) {
    const std::uint32_t share = chip.spec().tensix.l1_bytes / noc_count / widest_alignment * widest_alignment;
    for (std::uint32_t offset = 0; offset + slot_bytes <= share; offset += slot_bytes) {
        slots_.emplace_back().address = static_cast<std::uint32_t>(noc) * share + offset;
    }
    socket.register_b_transport(this, &NocBridge::b_transport);
    chip.add_observer(*this);
    chip.niu(tile, noc).on_change(
        [this](std::uint32_t /*offset*/) { niu_changed_.notify(sc_core::SC_ZERO_TIME); });
}

void NocBridge::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (const auto refusal = refusal_of(payload)) return payload.set_response_status(*refusal);
    const auto coordinates = static_cast<int>(payload.get_address() >> coordinate_shift);
    const auto remote = coordinates < 64 * 64
                            ? chip_.floor_plan().to_noc(TranslatedCoord{coordinates % 64, coordinates / 64})
                            : std::nullopt;
    if (!remote) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);

    wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    Slot& slot = take_slot();
    payload.set_response_status(carry(payload, *remote, slot));
    slot.taken = false;
    slot_freed_.notify();
}

NocBridge::Slot& NocBridge::take_slot() {
    while (std::ranges::all_of(slots_, &Slot::taken)) wait(slot_freed_);
    Slot& slot = *std::ranges::find(slots_, false, &Slot::taken);
    slot.taken = true;
    return slot;
}

tlm::tlm_response_status NocBridge::carry(tlm::tlm_generic_payload& payload, NocCoord remote, Slot& slot) {
    Transfer transfer;
    transfer.kind = payload.is_read() ? TransferKind::read : TransferKind::write;
    transfer.remote = remote;
    transfer.remote_address = payload.get_address() & ((std::uint64_t{1} << coordinate_shift) - 1);
    transfer.local_address =
        slot.address + static_cast<std::uint32_t>(transfer.remote_address % widest_alignment);
    transfer.bytes = slot.bytes_due = payload.get_data_length();
    std::uint8_t* staged = chip_.memory(tile_).find(transfer.local_address, transfer.bytes);
    if (payload.is_write()) std::copy_n(payload.get_data_ptr(), transfer.bytes, staged);

    Niu& niu = chip_.niu(tile_, noc_);
    while (niu.busy(0)) wait(niu_changed_);
    if (niu.submit(0, transfer)) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    wait(slot.done);
    if (payload.is_read()) std::copy_n(staged, transfer.bytes, payload.get_data_ptr());
    return tlm::TLM_OK_RESPONSE;
}

void NocBridge::completed(const Transfer& transfer, Cycle /*now*/) {
    if (transfer.local != tile_ || transfer.noc != noc_) return;
    Slot& slot = slots_[(transfer.local_address - slots_.front().address) / slot_bytes];
    slot.bytes_due -= transfer.bytes;
    if (slot.bytes_due == 0) slot.done.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace stripesim
