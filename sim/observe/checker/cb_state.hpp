#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

#include "sim/observe/checker/memory_map.hpp"
#include "sim/observe/signals/signals.hpp"

namespace stripesim {

/// One circular buffer on one core. Its pages are numbered from 0 in the order of their pushes, lap after
/// lap.
struct CbState {
    struct Handover {
        /// The side's pages so far, these included.
        std::uint64_t total = 0;
        Use use;
        VectorClock clock;
    };

    /// One RISC's part in one side.
    struct Party {
        /// The pages that it has pushed or popped, and so where its own pointer is.
        std::uint64_t moved = 0;
        /// It has reserved or waited for the pages below this, most lately at `grant`.
        std::uint64_t granted = 0;
        Use grant;

        bool takes_part() const { return moved > 0 || granted > 0; }
    };

    struct End {
        std::uint64_t total = 0;
        /// Those that the other side may still have to wait for.
        std::deque<Handover> handovers;
        Use last;
        std::array<Party, processor_count> parties;

        Party& of(const LaunchedRisc& risc) { return parties[static_cast<std::size_t>(risc.processor)]; }
        const Party& furthest() const { return *std::ranges::max_element(parties, {}, &Party::granted); }
        /// The push or pop that brought the side's pages to this many, if it is still known.
        const Handover* reaching(std::uint64_t pages) const {
            const auto found = std::ranges::lower_bound(handovers, pages, {}, &Handover::total);
            return pages == 0 || found == handovers.end() ? nullptr : &*found;
        }
    };

    /// What has happened to a place's page since it was last popped.
    struct Page {
        bool filled : 1 = false;
        bool fetched : 1 = false;
        bool packed : 1 = false;
        bool read : 1 = false;
    };

    End& side(CbSide side) { return side == CbSide::producer ? producer : consumer; }
    End& opposite(CbSide side) { return side == CbSide::producer ? consumer : producer; }
    std::uint32_t page_size() const { return region->cb->page_size; }
    std::uint64_t address_of(std::uint64_t page) const {
        return region->begin + page % capacity * page_size();
    }
    const Party& unpacker() const { return consumer.parties[static_cast<std::size_t>(Processor::trisc0)]; }
    /// A compute kernel unpacks before it packs, so it may pack over a page that it has waited for.
    bool is_reworked_in_place(std::uint64_t page) const { return page < unpacker().granted; }
    /// Whether a page's number says where it is.
    bool is_followed() const { return !broken && !steered; }

    const Region* region = nullptr;
    std::uint64_t capacity = 0;
    End producer;
    End consumer;
    /// By place. Empty for a CB that shares its memory with a buffer or another CB.
    std::vector<Page> pages;
    bool was_read = false;
    /// After one mistake its counts and pointers mean nothing, so no more is said about it.
    bool broken = false;
    /// A kernel sets its pointers itself.
    bool steered = false;
};

}  // namespace stripesim
