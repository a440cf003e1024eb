#include "models/niu/target.hpp"

#include <cstring>

namespace stripesim {

Cycle Target::admit(const Transfer& transfer, Cycle arrival) {
    const Cycle start = std::max(arrival + site_.spec.receive_cycles, free_);
    free_ = start;
    if (transfer.kind == TransferKind::read) free_ += site_.spec.read_request_cycles;
    if (transfer.kind == TransferKind::atomic_increment) free_ += site_.spec.atomic_cycles;
    return start;
}

void Target::serve(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    if (transfer.kind == TransferKind::read) return read(transaction, now);
    store(transaction);
    if (transfer.kind == TransferKind::atomic_increment) site_.port.free_queue_place();
    if (!transfer.posted) {
        site_.port.send(site_.noc.new_packet(response_to(transaction, 0)), {now + site_.spec.ack_cycles, 1});
    }
    if (transaction.tree != nullptr && transaction.landings_due == 1) {
        site_.noc.reservations().release(*transaction.tree, transfer.vc);
    }
    site_.transactions.landed(transaction, site_.tile, now);
}

/// The request keeps its place in the queue until its response has left.
void Target::read(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    const std::uint8_t* source = site_.memory.find(transfer.remote_address, transfer.bytes);
    transaction.data.assign(source, source + transfer.bytes);
    const Packet response = response_to(transaction, site_.noc.data_flits(transfer.bytes));
    site_.port.send(site_.noc.new_packet(response), {now + site_.spec.response_cycles, response.flits,
                                                     site_.flit_pace(site_.spec.response_bytes_per_cycle)});
}

void Target::store(const Transaction& transaction) {
    const Transfer& transfer = transaction.transfer;
    const auto address = static_cast<std::uint32_t>(transfer.remote_address);
    if (transfer.kind == TransferKind::write) return site_.memory.deliver(address, transaction.data);

    std::uint32_t word = 0;
    std::memcpy(&word, site_.memory.find(address, sizeof word), sizeof word);
    const std::uint32_t result =
        transfer.kind == TransferKind::atomic_increment ? word + transfer.operand : transfer.operand;
    std::array<std::uint8_t, sizeof word> bytes{};
    for (unsigned byte = 0; byte < bytes.size(); ++byte) {
        const bool enabled = (transfer.byte_enables >> byte & 1U) != 0;
        bytes[byte] = static_cast<std::uint8_t>((enabled ? result : word) >> (8 * byte));
    }
    site_.memory.deliver(address, bytes);
}

}  // namespace stripesim
