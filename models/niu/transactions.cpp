#include "models/niu/transactions.hpp"

namespace stripesim {

Transaction& Transactions::issue(const Transfer& transfer, const MulticastTree* tree) {
    Transaction& transaction = pool_.acquire();
    transaction = {.transfer = transfer,
                   .tree = tree,
                   .data = std::move(transaction.data),
                   .landings_due = transfer.receivers,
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
