#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/observe/checker/races.hpp"

namespace stripesim {

/// Carries order from a RISC that signals to one that waits, and finds values that a waiter could miss.
/// A semaphore is any word of L1 that the program makes one, or that is waited on or incremented.
class Semaphores {
public:
    Semaphores(CheckContext& context, Races& races);

    void declare(NocCoord tile, std::uint32_t address);
    /// Whether the range is one semaphore, and so no data.
    bool is_semaphore(NocCoord tile, std::uint64_t begin, std::uint64_t end);

    void tested(const WordTest& test);
    /// A load or a store, whose bytes are all in semaphores.
    void touch(const LaunchedRisc& risc, const LineAccess& access, bool atomic);
    /// A write or an increment has landed on a range that may hold some.
    void landed(NocCoord tile, const Use& use, const VectorClock& clock);
    /// A read has fetched a range that may hold some.
    void fetched(NocCoord tile, const Use& use);

private:
    struct Signal {
        Use use;
        VectorClock clock;
        std::uint32_t value = 0;
        /// It adds to the value, so its order among others that do so does not matter.
        bool adds = false;
        bool atomic = false;
    };

    struct Waiter {
        /// How many of the word's signals it has learnt from.
        std::uint64_t heard = 0;
        /// It has loaded the word, so its next store is part of an increment.
        bool loaded = false;
        /// Its latest wait for an exact value, until the word changes.
        std::optional<Signal> exact_wait;
        /// A change that only happened to come before that load.
        Site unordered;
    };

    struct Word {
        std::uint32_t value = 0;
        /// The latest signals. `older` keeps each sender's last among the `retired` ones before them.
        std::vector<Signal> recent;
        std::vector<Signal> older;
        std::uint64_t retired = 0;
        std::array<Waiter, processor_count> waiters;
        /// A race between signals matters only once somebody looks at the word.
        bool watched = false;
        std::optional<std::pair<Signal, Signal>> unreported;
    };

    Word& word(NocCoord tile, std::uint32_t address);
    void change(NocCoord tile, std::uint32_t address, Signal signal);
    void check_overwrite(Word& word, std::uint32_t address, const Signal& signal);
    void check_exact_waits(Word& word, std::uint32_t address, const Signal& signal);
    void report_lost_update(const Site& store, const Site& other, std::uint32_t address);
    void watch(Word& word, std::uint32_t address);
    void hear(const LaunchedRisc& risc, const Word& word, std::uint64_t from, std::uint64_t to);
    static void retire_oldest(Word& word);

    CheckContext& context_;
    Races& races_;
    /// By tile, then address.
    std::vector<std::map<std::uint32_t, Word>> words_;
    std::size_t word_count_ = 0;
    Word untracked_;
};

}  // namespace stripesim
