#include "models/niu/target.hpp"

#include <cstring>

#include "models/niu/atomics.hpp"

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
    if (transfer.kind == TransferKind::read) return send_data(transaction, now);
    if (transfer.kind == TransferKind::atomic_increment) site_.port.free_queue_place();
    if (transaction.tree != nullptr && transaction.landings_due == 1) {
        site_.noc.reservations().release(*transaction.tree, transfer.vc);
    }
    if (transfer.receivers == 0) return site_.transactions.dropped(transaction, now);

    apply(transaction);
    if (!transfer.posted) {
        site_.port.send(site_.noc.new_packet(response_to(transaction, 0)), {now + site_.spec.ack_cycles, 1});
    }
    site_.transactions.landed(transaction, site_.tile, now);
}

/// The request keeps its place in the queue until its response has left.
void Target::send_data(Transaction& transaction, Cycle now) {
    read(transaction);
    const Packet response = response_to(transaction, site_.noc.data_flits(transaction.transfer.bytes));
    site_.port.send(site_.noc.new_packet(response), {now + site_.spec.response_cycles, response.flits,
                                                     site_.flit_pace(site_.spec.response_bytes_per_cycle)});
}

void Target::apply(Transaction& transaction) {
    switch (transaction.transfer.kind) {
        case TransferKind::read: return read(transaction);
        case TransferKind::atomic_increment: return operate(transaction);
        default: return write(transaction);
    }
}

void Target::read(Transaction& transaction) {
    const Transfer& transfer = transaction.transfer;
    transaction.data.resize(transfer.bytes);
    site_.memory.fetch(static_cast<std::uint32_t>(transfer.remote_address), transaction.data);
    for (const auto counter : {niu::requests_accepted, niu::reads_received, niu::read_responses_sent})
        counters_.add(counter);
    counters_.add(niu::read_flits_sent, site_.noc.data_flits(transfer.bytes));
}

void Target::write(Transaction& transaction) {
    const Transfer& transfer = transaction.transfer;
    const bool is_inline = transfer.kind == TransferKind::inline_write;
    const auto address = static_cast<std::uint32_t>(transfer.remote_address) & (is_inline ? ~3U : ~0U);
    if (is_inline || transfer.masked) {
        std::vector<std::uint8_t> bytes(transfer.bytes);
        site_.memory.fetch(address, bytes);
        transaction.lay_enabled_bytes_over(bytes);
        site_.memory.deliver(address, bytes);
    } else {
        site_.memory.deliver(address, transaction.data);
    }
    counters_.add(niu::for_posted(niu::nonposted_writes_arriving, transfer.posted));
    counters_.add(niu::for_posted(niu::nonposted_writes_received, transfer.posted));
    counters_.add(niu::for_posted(niu::nonposted_write_flits_received, transfer.posted),
                  site_.noc.data_flits(transfer.bytes));
    if (!transfer.posted) counters_.add(niu::write_acks_sent);
}

void Target::operate(Transaction& transaction) {
    const Transfer& transfer = transaction.transfer;
    const auto address = static_cast<std::uint32_t>(transfer.remote_address);
    niu::AtomicLine line;
    site_.memory.fetch(address & ~15U, {reinterpret_cast<std::uint8_t*>(line.data()), sizeof line});
    const niu::AtomicLine before = line;
    transaction.atomic_result = line[address / 4 % 4];
    niu::apply_atomic(transfer.atomic_instruction, transfer.operand, line);
    // Only the words that change, since other cores may sleep on their neighbours.
    for (std::uint32_t word = 0; word < line.size(); ++word) {
        if (line[word] != before[word]) site_.memory.deliver_word((address & ~15U) + 4 * word, line[word]);
    }
    counters_.add(niu::requests_accepted);
    counters_.add(niu::for_posted(niu::nonposted_atomics_received, transfer.posted));
    if (!transfer.posted) counters_.add(niu::atomic_responses_sent);
}

}  // namespace stripesim
