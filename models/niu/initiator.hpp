#pragma once

#include <random>

#include "models/niu/counters.hpp"
#include "models/niu/niu_site.hpp"

namespace stripesim {

/// The half of an NIU that sends this tile's requests, in the order of their commands, and counts their
/// answers.
class Initiator {
public:
    Initiator(const NiuSite& site, Counters& counters);

    bool busy(std::uint32_t buffer) const { return packets_waiting_[buffer] > 0; }
    /// Queues a command, cut into packets if it is long. On an untimed chip, it is complete on return.
    std::optional<TransferFault> submit(std::uint32_t buffer, Transfer transfer, Cycle now);

    /// Launches what it can. Returns when to call again, or `never` if it waits for a command or for `left`.
    Cycle launch(Cycle now);
    /// A request's tail has left.
    void left(Transaction& transaction, Cycle now);
    /// A response has arrived in full.
    void answered(Transaction& transaction, Cycle now);

private:
    struct Command {
        Transaction* transaction = nullptr;
        std::uint32_t buffer = 0;
        bool launched = false;
        /// It stays in its buffer until it has a VC, and while a multicast ahead of it reserves its path.
        Cycle held_until = 0;
    };

    std::optional<TransferFault::Cause> fault_in(const Transfer& transfer, const MulticastTree* tree) const;
    std::optional<TransferFault::Cause> fault_at_tensix(const Transfer& transfer) const;
    bool can_fetch(std::uint64_t address, std::uint32_t bytes) const;
    void finish_at_once(Transaction& transaction, std::uint32_t buffer, Cycle now);
    void take_source(Transaction& transaction, Cycle now);
    void count_accepted(const Transfer& transfer);
    int request_flits(const Transfer& transfer) const;
    Cycle header_ready(const Transfer& transfer) const;
    void send(Transaction& transaction, Cycle path_ready);
    std::optional<Cycle> take_path(const Transaction& transaction, Cycle now);
    void end_link();

    NiuSite site_;
    Counters& counters_;
    Fifo<Command> commands_;
    std::array<int, niu::command_buffers> packets_waiting_{};
    /// For each VC, the flits given to the port whose packets have not left.
    std::array<int, dateline_bit> flits_queued_{};

    /// The path that a linked multicast keeps for the next one.
    const MulticastTree* linked_tree_ = nullptr;
    std::uint8_t linked_vc_ = 0;
    Cycle path_ready_ = 0;
    Cycle path_released_ = 0;
    Cycle first_try_ = 0;
    Cycle retry_at_ = 0;
    int refusals_ = 0;
    std::minstd_rand back_off_;
};

}  // namespace stripesim
