#pragma once

#include <optional>
#include <unordered_map>

#include "sim/observe/checker/noc_rules.hpp"

namespace stripesim {

/// Tells which tests of an NIU's counters are barriers, and finds counts that a barrier cannot trust.
class Barriers {
public:
    Barriers(CheckContext& context, NocRules& noc) : context_(context), noc_(noc) {}

    void issued(const Site& site, const Transfer& transfer);
    void tested(const CounterTest& test);
    void cleared(NocCoord tile, int noc, std::uint32_t ids);

private:
    struct Id {
        /// The most reads, and the most other requests, that can be outstanding.
        std::uint32_t reads = 0;
        std::uint32_t others = 0;
        /// What has made its counter wrong, if anything can have.
        Site overflow;
        Site multicast;
    };

    struct Counts {
        /// By `abi::Barrier`: what its counter comes to when all that has been issued is over.
        std::array<std::uint32_t, 5> due{};
        std::array<Id, 16> ids;
        /// Of each line since the kernel's count last agreed: its last multicast, and how many there were.
        std::vector<std::pair<Transfer, std::int32_t>> multicasts;
    };

    Counts& counts_of(NocCoord tile, int noc);
    void test_count(const CounterTest& test, abi::Barrier kind);
    void test_id(const CounterTest& test, std::uint32_t number);
    void blame_multicast(Counts& counts, TransferKind kind, std::int32_t excess);
    bool is_miscounted(const LaunchedRisc& risc) const;
    void pass(const CounterTest& test, abi::Barrier kind, std::uint32_t id);

    CheckContext& context_;
    NocRules& noc_;
    std::unordered_map<std::size_t, Counts> counts_;
};

}  // namespace stripesim
