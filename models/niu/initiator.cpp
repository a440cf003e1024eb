#include "models/niu/initiator.hpp"

#include <algorithm>
#include <utility>

namespace stripesim {
namespace {

bool is_write(const Transfer& transfer) {
    return transfer.kind == TransferKind::write || transfer.kind == TransferKind::inline_write;
}

bool is_answered_atomic(const Transfer& transfer) {
    return transfer.kind == TransferKind::atomic_increment && !transfer.posted;
}

}  // namespace

Initiator::Initiator(const NiuSite& site, Counters& counters)
    : site_(site),
      counters_(counters),
      back_off_(static_cast<std::uint32_t>(site.floor_plan.index(site.tile) * 2654435761U)) {}

bool Initiator::can_fetch(std::uint64_t address, std::uint32_t bytes) const {
    const bool overruns =
        site_.spec.forgiving && address < site_.memory.l1().size() && bytes <= site_.noc.spec().packet_bytes;
    return overruns || site_.memory.can_fetch(address, bytes);
}

/// Every Tensix has the same memory and registers as this one.
std::optional<TransferFault::Cause> Initiator::fault_at_tensix(const Transfer& transfer) const {
    const std::uint64_t address = transfer.remote_address;
    const auto exists = [&] {
        switch (transfer.kind) {
            case TransferKind::read: return can_fetch(address, transfer.bytes);
            case TransferKind::write: return site_.memory.can_deliver(address, transfer.bytes);
            case TransferKind::inline_write: return site_.memory.can_deliver(address / 4 * 4, transfer.bytes);
            default: return site_.memory.find(address / 16 * 16, 16) != nullptr;
        }
    };
    return exists() ? std::nullopt : std::optional(TransferFault::Cause::remote_address);
}

std::optional<TransferFault::Cause> Initiator::fault_in(const Transfer& transfer,
                                                        const MulticastTree* tree) const {
    using enum TransferFault::Cause;
    const bool reads = transfer.kind == TransferKind::read;
    const bool writes = transfer.kind == TransferKind::write;
    if (is_response_vc(transfer.vc) || (tree != nullptr && reads)) return unsupported_command;
    if ((reads && !site_.memory.can_deliver(transfer.local_address, transfer.bytes)) ||
        (writes && !can_fetch(transfer.local_address, transfer.bytes)) ||
        (is_answered_atomic(transfer) && site_.memory.find(transfer.answer_address, 4) == nullptr))
        return local_address;
    if (tree != nullptr && tree->receivers == 0 && !site_.spec.forgiving) return no_receivers;

    const FloorPlan& plan = site_.floor_plan;
    if (tree != nullptr || plan.kind(transfer.remote) == TileKind::tensix) return fault_at_tensix(transfer);
    const bool to_host = transfer.remote == plan.spec().pcie;
    if (!to_host && plan.kind(transfer.remote) != TileKind::dram) return no_memory_there;
    if (!reads && !writes) return not_for_dram;
    if (to_host) {
        HostMemory* host = site_.host_memory;
        if (host == nullptr || !host->holds(transfer.remote_address, transfer.bytes)) return no_host_memory;
    } else if (!(site_.spec.forgiving ? plan.group_holds(transfer.remote_address, transfer.bytes)
                                      : plan.dram_holds(transfer.remote_address, transfer.bytes))) {
        return remote_address;
    }
    return std::nullopt;
}

std::optional<TransferFault> Initiator::submit(std::uint32_t buffer, Transfer transfer, Cycle now) {
    const MulticastTree* tree = transfer.multicast
                                    ? &site_.noc.multicast_tree({site_.tile, *transfer.multicast,
                                                                 transfer.loopback, transfer.excluded})
                                    : nullptr;
    // Only the PCIe tile looks at an address past its 36th bit.
    if (tree != nullptr || transfer.remote != site_.floor_plan.spec().pcie)
        transfer.remote_address %= 1ULL << 36U;
    if (const auto cause = busy(buffer) ? TransferFault::Cause::buffer_busy : fault_in(transfer, tree)) {
        const bool local = cause == TransferFault::Cause::local_address;
        const std::uint32_t here =
            is_answered_atomic(transfer) ? transfer.answer_address : transfer.local_address;
        return TransferFault{*cause, site_.floor_plan.to_translated(local ? site_.tile : transfer.remote),
                             local ? here : transfer.remote_address, transfer.bytes};
    }
    transfer.local = site_.tile;
    transfer.noc = site_.noc.index();
    transfer.receivers = tree != nullptr ? tree->receivers : 1;
    transfer.issued = now;

    std::uint32_t bytes_left = transfer.bytes;
    do {
        transfer.bytes = std::min(bytes_left, site_.noc.spec().packet_bytes);
        Transaction& transaction = site_.transactions.issue(transfer, tree);
        if (!transfer.posted)
            counters_.add(niu::first_outstanding + transfer.transaction_id, transfer.receivers);
        if (is_write(transfer)) counters_.add(niu::first_outgoing + transfer.transaction_id, 1);
        if (site_.shortcut != nullptr) {
            finish_at_once(transaction, buffer, now);
        } else {
            commands_.push({&transaction, buffer});
            ++packets_waiting_[buffer];
        }
        transfer.local_address += transfer.bytes;
        transfer.remote_address += transfer.bytes;
        bytes_left -= transfer.bytes;
    } while (bytes_left > 0);
    return std::nullopt;
}

void Initiator::finish_at_once(Transaction& transaction, std::uint32_t buffer, Cycle now) {
    count_accepted(transaction.transfer);
    site_.transactions.buffer_freed(site_.tile, site_.noc.index(), buffer);
    take_source(transaction, now);
    const int responses = transaction.responses_due;
    site_.shortcut->serve(transaction, now);
    for (int response = 0; response < responses; ++response) answered(transaction, now);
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
        count_accepted(transfer);
        if (--packets_waiting_[command.buffer] == 0) {
            const NiuRegisterMap& map = site_.spec.registers;
            counters_.announce(command.buffer * map.command_buffer_stride + map.command_control);
            counters_.changed(niu::busy_buffers);
            site_.transactions.buffer_freed(site_.tile, site_.noc.index(), command.buffer);
        }
    }
    return never;
}

void Initiator::count_accepted(const Transfer& transfer) {
    counters_.add(niu::commands_accepted);
    if (transfer.kind == TransferKind::read) counters_.add(niu::reads_started);
    if (is_write(transfer)) counters_.add(niu::for_posted(niu::nonposted_writes_started, transfer.posted));
    if (is_answered_atomic(transfer)) counters_.add(niu::nonposted_atomics_started);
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
    if (transaction.tree != nullptr)
        path_released_ = now + Cycle{site_.noc.spec().release_hop_cycles} * transaction.tree->depth;
    take_source(transaction, now);
}

void Initiator::take_source(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    if (transfer.kind == TransferKind::write) {
        transaction.data.resize(transfer.bytes);
        site_.memory.fetch(transfer.local_address, transaction.data);
        counters_.add(niu::for_posted(niu::nonposted_write_flits_sent, transfer.posted),
                      request_flits(transfer) - 1);
    }
    site_.transactions.sent(transaction, now);
    if (transfer.kind == TransferKind::read) counters_.add(niu::reads_sent);
    if (transfer.kind == TransferKind::atomic_increment)
        counters_.add(niu::for_posted(niu::nonposted_atomics_sent, transfer.posted));
    if (is_write(transfer)) {
        counters_.add(niu::for_posted(niu::nonposted_writes_sent, transfer.posted));
        counters_.add(niu::first_outgoing + transfer.transaction_id, -1);
    }
}

void Initiator::answered(Transaction& transaction, Cycle now) {
    const TransferKind kind = transaction.transfer.kind;
    const std::uint32_t id = transaction.transfer.transaction_id;
    if (kind == TransferKind::read) {
        site_.memory.deliver(transaction.transfer.local_address, transaction.data);
        site_.transactions.landed(transaction, site_.tile, now);
        counters_.add(niu::read_flits_received, site_.noc.data_flits(transaction.transfer.bytes));
    } else if (kind == TransferKind::atomic_increment) {
        site_.memory.deliver_word(transaction.transfer.answer_address, transaction.atomic_result);
    }
    site_.transactions.answered(transaction, now);
    counters_.add(kind == TransferKind::read               ? niu::read_responses
                  : kind == TransferKind::atomic_increment ? niu::atomic_responses
                                                           : niu::write_acks,
                  1);
    counters_.answered(id);
}

}  // namespace stripesim
