#pragma once

#include <span>
#include <vector>

#include "models/niu/transfer.hpp"
#include "models/noc/packet.hpp"
#include "models/support/pool.hpp"

namespace stripesim {

/// A transfer in flight, with its payload. Its request and responses all point here.
struct Transaction {
    Transfer transfer;
    const MulticastTree* tree = nullptr;
    std::vector<std::uint8_t> data;
    int landings_due = 0;
    int responses_due = 0;
    std::uint32_t atomic_result = 0;

    /// A DRAM write's progress through its endpoint, and when its last access was buffered and written.
    int flits_taken = 0;
    std::uint32_t bytes_written = 0;
    double buffered = 0;
    double written = 0;

    /// For an inline or a masked write. `memory` is what its destination holds.
    void lay_enabled_bytes_over(std::span<std::uint8_t> memory) const;

    /// These two are for DRAM and the host's memory.
    template <class Memory>
    void read_from(Memory& memory) {
        data.resize(transfer.bytes);
        memory.read(transfer.remote_address, data);
    }

    template <class Memory>
    void write_to(Memory& memory) const {
        if (!transfer.masked) return memory.write(transfer.remote_address, data);
        std::vector<std::uint8_t> bytes(transfer.bytes);
        memory.read(transfer.remote_address, bytes);
        lay_enabled_bytes_over(bytes);
        memory.write(transfer.remote_address, bytes);
    }
};

/// Acks leave a tile on the other response VC, so that they do not queue behind data.
inline constexpr std::uint8_t data_response_vc = response_vc;
inline constexpr std::uint8_t ack_vc = response_vc | buddy_bit;

inline Packet response_to(Transaction& transaction, int data_flits) {
    return {.transaction = &transaction,
            .destination = transaction.transfer.local,
            .flits = 1 + data_flits,
            .vc = transaction.transfer.kind == TransferKind::read ? data_response_vc : ack_vc,
            .dynamic_vc = true};
}

/// Owns a chip's transactions from issue to completion, and tells the observers of each step.
class Transactions {
public:
    void add_observer(TransferObserver& observer) { observers_.push_back(&observer); }
    void remove_observer(TransferObserver& observer) { std::erase(observers_, &observer); }

    Transaction& issue(const Transfer& transfer, const MulticastTree* tree);
    void buffer_freed(NocCoord tile, int noc, std::uint32_t buffer);
    void sent(Transaction& transaction, Cycle now);
    /// Each of these ends the transaction if it is the last thing due.
    void landed(Transaction& transaction, NocCoord tile, Cycle now);
    void dropped(Transaction& transaction, Cycle now);
    void answered(Transaction& transaction, Cycle now);

    bool none_open() const { return pool_.all_free(); }
    void count_from_zero() { issued_ = 0; }

private:
    void end_if_complete(Transaction& transaction, Cycle now);

    std::vector<TransferObserver*> observers_;
    Pool<Transaction> pool_;
    std::uint64_t issued_ = 0;
};

}  // namespace stripesim
