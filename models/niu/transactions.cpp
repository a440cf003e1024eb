#include "models/niu/transactions.hpp"

#include <algorithm>

namespace stripesim {

void Transaction::lay_enabled_bytes_over(std::span<std::uint8_t> memory) const {
    const bool is_inline = transfer.kind == TransferKind::inline_write;
    for (std::size_t byte = 0; byte < memory.size(); ++byte) {
        if ((transfer.byte_enables >> byte & 1U) == 0) continue;
        memory[byte] =
            is_inline ? static_cast<std::uint8_t>(transfer.operand >> (8 * (byte % 4))) : data[byte];
    }
}

Transaction& Transactions::issue(const Transfer& transfer, const MulticastTree* tree) {
    Transaction& transaction = pool_.acquire();
    transaction = {.transfer = transfer,
                   .tree = tree,
                   .data = std::move(transaction.data),
                   .landings_due = std::max(1, transfer.receivers),
                   .responses_due = transfer.posted ? 0 : transfer.receivers};
    transaction.transfer.id = issued_++;
    for (TransferObserver* observer : observers_) observer->issued(transaction.transfer);
    return transaction;
}

void Transactions::buffer_freed(NocCoord tile, int noc, std::uint32_t buffer) {
    for (TransferObserver* observer : observers_) observer->buffer_freed(tile, noc, buffer);
}

void Transactions::sent(Transaction& transaction, Cycle now) {
    for (TransferObserver* observer : observers_) observer->sent(transaction.transfer, now);
}

void Transactions::landed(Transaction& transaction, NocCoord tile, Cycle now) {
    for (TransferObserver* observer : observers_) observer->landed(transaction.transfer, tile, now);
    --transaction.landings_due;
    end_if_complete(transaction, now);
}

void Transactions::dropped(Transaction& transaction, Cycle now) {
    --transaction.landings_due;
    end_if_complete(transaction, now);
}

void Transactions::answered(Transaction& transaction, Cycle now) {
    --transaction.responses_due;
    end_if_complete(transaction, now);
}

void Transactions::end_if_complete(Transaction& transaction, Cycle now) {
    if (transaction.landings_due > 0 || transaction.responses_due > 0) return;
    for (TransferObserver* observer : observers_) observer->completed(transaction.transfer, now);
    pool_.release(transaction);
}

}  // namespace stripesim
