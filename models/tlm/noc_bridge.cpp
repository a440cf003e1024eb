#include "models/tlm/noc_bridge.hpp"

#include <algorithm>
#include <utility>

namespace stripesim {
namespace {

/// A transfer's two addresses must agree in their low bits, and no memory asks for more than these.
constexpr std::uint32_t widest_alignment = 256;
constexpr std::uint32_t slot_bytes = NocBridge::most_payload_bytes + widest_alignment;

}  // namespace

NocBridge::NocBridge(const sc_core::sc_module_name& name, Chip& chip, NocCoord tile, int noc)
    : sc_module(name), host_("host", chip), driver_(host_), tile_(tile), noc_(noc) {
    const std::uint32_t share = chip.spec().tensix.l1_bytes / noc_count / widest_alignment * widest_alignment;
    for (std::uint32_t offset = 0; offset + slot_bytes <= share; offset += slot_bytes) {
        slots_.emplace_back().address = static_cast<std::uint32_t>(noc) * share + offset;
    }
    socket.register_b_transport(this, &NocBridge::b_transport);
    chip.add_observer(*this);
}

void NocBridge::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (const auto refusal = refusal_of(payload, most_payload_bytes))
        return payload.set_response_status(*refusal);
    const auto remote = host_.chip().floor_plan().to_noc(tile_of(payload.get_address()));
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
    transfer.local = tile_;
    transfer.noc = noc_;
    transfer.remote = remote;
    transfer.remote_address = address_in_tile(payload.get_address());
    transfer.local_address =
        slot.address + static_cast<std::uint32_t>(transfer.remote_address % widest_alignment);
    transfer.bytes = slot.bytes_due = payload.get_data_length();
    const std::span data(payload.get_data_ptr(), transfer.bytes);
    if (payload.is_write()) host_.write(tile_, transfer.local_address, data);

    bool refused = false;
    driver_.issue(0, transfer, [&](const std::optional<TransferFault>& refusal) {
        refused = refusal.has_value();
        if (refused) slot.done.notify(sc_core::SC_ZERO_TIME);
    });
    wait(slot.done);
    if (refused) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (payload.is_read()) host_.read(tile_, transfer.local_address, data);
    return tlm::TLM_OK_RESPONSE;
}

void NocBridge::completed(const Transfer& transfer, Cycle /*now*/) {
    if (transfer.local != tile_ || transfer.noc != noc_) return;
    Slot& slot = slots_[(transfer.local_address - slots_.front().address) / slot_bytes];
    slot.bytes_due -= transfer.bytes;
    if (slot.bytes_due == 0) slot.done.notify(sc_core::SC_ZERO_TIME);
}

}  // namespace stripesim
