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
    /// The RISC has changed counts that its neighbour can see, as it does in dynamic NoC mode.
    void shares_counts(const LaunchedRisc& risc) { riscs_[risc.id].dynamic = true; }
    bool is_dynamic(const LaunchedRisc& risc) const { return riscs_[risc.id].dynamic; }
    void check_receivers(const Site& site, const Transfer& transfer, std::uint32_t declared);
    void returned(const Site& site);

private:
    struct RiscState {
        std::optional<std::uint32_t> receivers;
        /// The latest transfer of each kind and lane.
        std::vector<Use> latest;
        bool dynamic = false;
    };

    struct NiuState {
        std::optional<Transfer> link;
        /// The latest read, write and atomic.
        std::array<Site, 3> issuers;
    };

    void check_link(const Site& site, const Transfer& transfer, NiuState& niu);
    void check_sharing(const Site& site, const Transfer& transfer, NiuState& niu);
    NiuState& niu(NocCoord tile, int noc);

    CheckContext& context_;
    RaceReport& report_;
    std::vector<RiscState> riscs_;
    std::vector<std::array<NiuState, noc_count>> nius_;
};

}  // namespace stripesim
