#include "models/niu/initiator.hpp"

#include <algorithm>
#include <utility>

namespace stripesim {
namespace {

bool is_write(const Transfer& transfer) {
    return transfer.kind == TransferKind::write || transfer.kind == TransferKind::inline_write;
}

}  // namespace

Initiator::Initiator(const NiuSite& site, Counters& counters)
    : site_(site),
      counters_(counters),
      back_off_(static_cast<std::uint32_t>(site.floor_plan.index(site.tile) * 2654435761U)) {}

std::optional<TransferFault::Cause> Initiator::fault_in(const Transfer& transfer,
                                                        const MulticastTree* tree) const {
    using enum TransferFault::Cause;
    const bool moves_data = transfer.kind == TransferKind::read || transfer.kind == TransferKind::write;
    if (is_response_vc(transfer.vc) || (tree != nullptr && transfer.kind == TransferKind::read)) {
        return unsupported_command;
    }
    if (moves_data && site_.memory.find(transfer.local_address, transfer.bytes) == nullptr)
        return local_address;
    if (tree != nullptr && tree->receivers == 0) return no_receivers;

    switch (tree != nullptr ? TileKind::tensix : site_.floor_plan.kind(transfer.remote)) {
        case TileKind::tensix:
            // Every Tensix has the same memory as this one.
            if (site_.memory.find(transfer.remote_address, transfer.bytes) == nullptr) return remote_address;
            return std::nullopt;
        case TileKind::dram:
            if (!moves_data) return not_for_dram;
            if (!site_.floor_plan.dram_holds(transfer.remote_address, transfer.bytes)) return remote_address;
            return std::nullopt;
        default: return no_memory_there;
    }
}

std::optional<TransferFault> Initiator::submit(std::uint32_t buffer, Transfer transfer, Cycle now) {
    const MulticastTree* tree =
        transfer.multicast ? &site_.noc.multicast_tree(site_.tile, *transfer.multicast, transfer.loopback)
                           : nullptr;
    if (const auto cause = busy(buffer) ? TransferFault::Cause::buffer_busy : fault_in(transfer, tree)) {
        const bool local = cause == TransferFault::Cause::local_address;
        return TransferFault{*cause, site_.floor_plan.to_translated(local ? site_.tile : transfer.remote),
                             local ? transfer.local_address : transfer.remote_address, transfer.bytes};
    }
    transfer.local = site_.tile;
    transfer.noc = site_.noc.index();
    transfer.receivers = tree != nullptr ? tree->receivers : 1;
    transfer.issued = now;

    std::uint32_t bytes_left = transfer.bytes;
    do {
        transfer.bytes = std::min(bytes_left, site_.noc.spec().packet_bytes);
        commands_.push({&site_.transactions.issue(transfer, tree), buffer});
        ++packets_waiting_[buffer];
        if (!transfer.posted)
            counters_.add(niu::first_outstanding + transfer.transaction_id, transfer.receivers);
        if (is_write(transfer)) counters_.add(niu::first_outgoing + transfer.transaction_id, 1);
        transfer.local_address += transfer.bytes;
        transfer.remote_address += transfer.bytes;
        bytes_left -= transfer.bytes;
    } while (bytes_left > 0);
    return std::nullopt;
}

int Initiator::request_flits(const Transfer& transfer) const {
    return transfer.kind == TransferKind::write ? 1 + site_.noc.data_flits(transfer.bytes) : 1;
}

Cycle Initiator::launch(Cycle now) {
    for (; !commands_.empty(); commands_.pop()) {
        Command& command = commands_.front();
        const Transfer& transfer = command.transaction->transfer;
        if (!command.launched) {
            const std::optional<Cycle> path_ready = take_path(*command.transaction, now);
            if (!path_ready) return retry_at_ > now ? retry_at_ : never;
            send(*command.transaction, *path_ready);
            command.launched = true;
            command.held_until = std::max(std::exchange(path_ready_, std::max(path_ready_, *path_ready)),
                                          transfer.issued + site_.spec.command_cycles);
        }
        if (command.held_until > now) return command.held_until;
        // The buffer frees when its packet has the first hop's VC: when all ahead of it fit in the router.
        if (flits_queued_[transfer.vc] - request_flits(transfer) > site_.noc.spec().vc_flits) return never;
        counters_.add(niu::commands_accepted, 1);
        if (--packets_waiting_[command.buffer] == 0) {
            const NiuRegisterMap& map = site_.spec.registers;
            counters_.announce(command.buffer * map.command_buffer_stride + map.command_control);
            site_.transactions.buffer_freed(site_.tile, site_.noc.index(), command.buffer);
        }
    }
    return never;
}

Cycle Initiator::header_ready(const Transfer& transfer) const {
    return transfer.issued +
           (transfer.kind == TransferKind::write ? site_.spec.write_cycles : site_.spec.request_cycles);
}

void Initiator::send(Transaction& transaction, Cycle path_ready) {
    const Transfer& transfer = transaction.transfer;
    const int flits = request_flits(transfer);
    const Packet header{.transaction = &transaction,
                        .destination = transfer.remote,
                        .tree = transaction.tree,
                        .flits = flits,
                        .vc = transfer.vc,
                        .dynamic_vc = !transfer.static_vc && !transfer.multicast,
                        .needs_queue_place = !is_write(transfer)};
    flits_queued_[transfer.vc] += flits;
    const double rate = site_.spec.write_bytes_per_cycle[transfer.noc] *
                        (transfer.multicast ? site_.spec.multicast_share : 1);
    site_.port.send(site_.noc.new_packet(header),
                    {std::max(path_ready, header_ready(transfer)), flits, site_.flit_pace(rate)});
}

/// The cycle from which the packet may leave, or nothing if it must try again. Only a multicast needs a path.
std::optional<Cycle> Initiator::take_path(const Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    if (linked_tree_ != transaction.tree || linked_vc_ != transfer.vc) end_link();
    if (transaction.tree == nullptr) return now;

    PathReservations& reservations = site_.noc.reservations();
    Cycle ready = now;
    if (linked_tree_ == nullptr) {
        // The reservation travels on the VC that the data will, behind the packets that are ahead of it.
        if (flits_queued_[transfer.vc] > 0 || now < retry_at_) return std::nullopt;
        const NocSpec& noc = site_.noc.spec();
        if (refusals_ == 0) first_try_ = std::max({now, header_ready(transfer), path_released_});
        if (!reservations.try_hold(*transaction.tree, transfer.vc)) {
            const int doublings = std::min(refusals_++, site_.spec.retry_doublings);
            const auto longest = static_cast<unsigned>(site_.spec.retry_cycles) << doublings;
            retry_at_ = now + 1 + static_cast<Cycle>(back_off_() % longest);
            return std::nullopt;
        }
        // A path is counted as held until its data has landed everywhere, but on a card the next reservation
        // follows right behind that data. So only the way back of the grant is left after a wait.
        refusals_ = 0;
        const Cycle reservation =
            noc.reservation_cycles + noc.reservation_hop_cycles * transaction.tree->depth;
        ready = std::max(first_try_ + reservation, now + reservation / 2);
    }
    // The packet takes over the hold that exists. A link to the next packet is one more.
    linked_tree_ = transfer.linked ? transaction.tree : nullptr;
    linked_vc_ = transfer.vc;
    if (transfer.linked) reservations.try_hold(*transaction.tree, transfer.vc);
    return ready;
}

void Initiator::end_link() {
    if (linked_tree_ != nullptr)
        site_.noc.reservations().release(*std::exchange(linked_tree_, nullptr), linked_vc_);
}

void Initiator::left(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    flits_queued_[transfer.vc] -= request_flits(transfer);
    if (transfer.kind == TransferKind::write) {
        const std::uint8_t* source = site_.memory.find(transfer.local_address, transfer.bytes);
        transaction.data.assign(source, source + transfer.bytes);
    }
    if (transaction.tree != nullptr)
        path_released_ = now + Cycle{site_.noc.spec().release_hop_cycles} * transaction.tree->depth;
    site_.transactions.sent(transaction, now);
    if (transfer.kind == TransferKind::read) counters_.add(niu::reads_sent, 1);
    if (is_write(transfer)) {
        counters_.add(transfer.posted ? niu::posted_writes_sent : niu::nonposted_writes_sent, 1);
        counters_.add(niu::first_outgoing + transfer.transaction_id, -1);
    }
}

void Initiator::answered(Transaction& transaction, Cycle now) {
    const TransferKind kind = transaction.transfer.kind;
    const std::uint32_t id = transaction.transfer.transaction_id;
    if (kind == TransferKind::read) {
        site_.memory.deliver(transaction.transfer.local_address, transaction.data);
        site_.transactions.landed(transaction, site_.tile, now);
    }
    site_.transactions.answered(transaction, now);
    counters_.add(kind == TransferKind::read               ? niu::read_responses
                  : kind == TransferKind::atomic_increment ? niu::atomic_responses
                                                           : niu::write_acks,
                  1);
    counters_.add(niu::first_outstanding + id, -1);
}

}  // namespace stripesim
