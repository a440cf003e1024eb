#pragma once

#include <optional>
#include <vector>

#include "sim/observe/checker/races.hpp"

namespace stripesim {

/// The rules for driving an NIU: multicasts, sharing one between RISCs, and leaving nothing in flight.
class NocRules {
public:
    NocRules(CheckContext& context, RaceReport& report);

    /// The `num_dests` of the RISC's next multicast.
    void expect_receivers(const LaunchedRisc& risc, std::uint32_t receivers) {
        riscs_[risc.id].receivers = receivers;
    }
    /// `awaited` is the part of the transfer that has to be over when the kernel returns.
    void issued(const Transfer& transfer, const Use& awaited);
    void read_completed(const Transfer& read) { --reads_in_flight(read); }
    /// Whether a read barrier has let the RISC through with reads still on their way. It does if the kernel
    /// has not counted them all, or if a transaction id's counter has wrapped.
    bool passed_early(const LaunchedRisc& risc, abi::Barrier kind, std::uint32_t noc,
                      std::uint32_t transaction_id) const;
    void returned(const Site& site);

private:
    struct RiscState {
        std::optional<std::uint32_t> receivers;
        /// The latest transfer of each kind and lane.
        std::vector<Use> latest;
        /// By NoC and transaction id.
        std::array<std::array<int, 16>, noc_count> reads_in_flight{};
    };

    struct NiuState {
        std::optional<Transfer> link;
        /// The latest read, write and atomic.
        std::array<Site, 3> issuers;
    };

    void check_receivers(const Site& site, const Transfer& transfer, std::uint32_t declared);
    void check_link(const Site& site, const Transfer& transfer, NiuState& niu);
    void check_sharing(const Site& site, const Transfer& transfer, NiuState& niu);
    NiuState& niu(NocCoord tile, int noc);
    int& reads_in_flight(const Transfer& read);

    CheckContext& context_;
    RaceReport& report_;
    std::vector<RiscState> riscs_;
    std::vector<std::array<NiuState, noc_count>> nius_;
};

}  // namespace stripesim
