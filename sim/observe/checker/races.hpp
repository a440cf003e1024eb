#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "sim/observe/checker/overlaps.hpp"
#include "sim/observe/checker/rising_counters.hpp"

namespace stripesim {

/// Finds two uses of the same bytes, one of which changes them, that are in no certain order.
class Races {
public:
    /// A read this small may be a look at another tile's flag.
    static constexpr std::uint64_t flag_read_bytes = 32;

    explicit Races(CheckContext& context);

    /// Loads or stores. Returns those of the bytes that are semaphores, which it leaves alone.
    std::uint64_t touch(const LaunchedRisc& risc, const LineAccess& access);
    /// Any other use, with what was known at its instruction.
    void add(Space space, const Use& use, const VectorClock& clock);
    /// A semaphore is about to take another value, which matters only to a write that is to send it.
    void check_sources(Space space, const Use& change, const VectorClock& clock);

    /// Makes a word a semaphore, and returns the write that gave it its value, if any.
    std::optional<Shadow::Entry> claim_semaphore(NocCoord tile, std::uint32_t address);

    RaceReport& report() { return report_; }
    Overlaps& overlaps() { return overlaps_; }
    RisingCounters& counters() { return counters_; }

private:
    void enter(Space space, const Use& use, const VectorClock& clock);
    void check_touches(Space space, const Shadow::Block& block, std::uint64_t start, const Use& use,
                       const VectorClock& clock);
    void collide(Space space, const Shadow::Entry& old, const Use& next, const VectorClock& clock);
    void report(Space space, const Use& old, const Use& next, const VectorClock& clock);
    bool is_poll(const Use& reader, const Use& writer);
    bool is_exempt(Space space, const Use& handover, const Use& other) const;
    Use use_of(NocCoord tile, std::uint64_t line, const Shadow::Touch& touch) const;

    /// Most of DRAM is only ever read. Until a group is written, its latest reads just wait in a queue.
    struct DramReads {
        std::deque<Use> waiting;
        std::uint64_t written_begin = ~std::uint64_t{0};
        std::uint64_t written_end = 0;
    };
    bool defer_dram_use(Space space, const Use& use);

    CheckContext& context_;
    RaceReport report_;
    Overlaps overlaps_;
    RisingCounters counters_;
    Shadow shadow_;
    std::unordered_map<Space, DramReads> dram_;
    std::map<std::pair<const Binary*, std::uint32_t>, bool> retested_;
};

}  // namespace stripesim
