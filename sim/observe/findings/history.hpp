#pragma once

#include <deque>
#include <unordered_map>

#include "sim/observe/findings/kernel_observer.hpp"

namespace stripesim {

/// Who last used each circular buffer and semaphore: the little that it takes to explain a hang.
class History : public KernelObserver {
public:
    struct CbUse {
        Site producer;
        Site consumer;
        Site last_pop;
        std::uint64_t pushed = 0;
        std::uint64_t popped = 0;
    };

    struct Change {
        Site by;
        std::uint32_t value = 0;
        /// A wait on the word has ended since.
        bool seen = false;
    };

    struct WordUse {
        /// The latest few, oldest first.
        std::deque<Change> changes;
        /// Each RISC's latest change.
        std::vector<Site> writers;
    };

    History(const Roster& roster, Peek peek) : roster_(roster), peek_(std::move(peek)) {}

    void marker(const Site& site, abi::Marker marker, const MarkerCall& call) override;
    void cb_tested(const CbTest& test) override;
    void cb_moved(const CbMove& move) override;
    void word_tested(const WordTest& test) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;

    CbUse cb(NocCoord tile, std::uint32_t index) const;
    WordUse word(NocCoord tile, std::uint32_t address) const;

private:
    std::uint64_t key(NocCoord tile, std::uint32_t item) const;
    void change(NocCoord tile, std::uint32_t address, const Change& change);

    const Roster& roster_;
    Peek peek_;
    std::unordered_map<std::uint64_t, CbUse> cbs_;
    std::unordered_map<std::uint64_t, WordUse> words_;
};

}  // namespace stripesim
