#include "sim/observe/findings/stall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/niu/registers.hpp"
#include "sim/observe/names.hpp"

namespace stripesim {
namespace {

bool has_returned(const Standstill& standstill, const LaunchedRisc& risc) {
    return standstill.riscs[risc.id].returned;
}

/// Before a CB's first use, the other side can only be guessed: a stuck RISC of the core in another wait.
const LaunchedRisc* likely_party(const Standstill& standstill, const RiscStatus& status) {
    for (const RiscStatus& other : standstill.riscs) {
        if (other.returned || &other == &status || other.site.risc->tile != status.site.risc->tile) continue;
        const bool same_wait = other.wait && other.wait->marker == status.wait->marker &&
                               other.wait->operands[0] == status.wait->operands[0];
        // Of a compute kernel's three RISCs, only the first pops and only the last pushes.
        const Processor party =
            status.wait->marker == abi::Marker::cb_reserve_begin ? Processor::trisc0 : Processor::trisc2;
        if (!same_wait && (!other.site.risc->drives_thread || other.site.risc->processor == party))
            return other.site.risc;
    }
    return nullptr;
}

Stall diagnose_cb(const Standstill& standstill, const RiscStatus& status) {
    const LaunchedRisc& risc = *status.site.risc;
    const auto [index, pages, unused] = status.wait->operands;
    const CircularBuffer* cb = find_cb(standstill.setup, risc.core, index);
    if (cb == nullptr || pages > cb->total_size / cb->page_size) {
        const auto [message, fix] = cb == nullptr ? explain_undefined_cb(status.site, index)
                                                  : explain_capacity(status.site, *cb, pages);
        return {cb == nullptr ? FindingCode::cb_undefined : FindingCode::cb_capacity, "never returns",
                message, fix};
    }
    const History::CbUse use = standstill.history.cb(risc.tile, index);
    const auto held = static_cast<std::int64_t>(use.pushed - use.popped);
    const bool reserves = status.wait->marker == abi::Marker::cb_reserve_begin;
    Stall stall{
        reserves ? FindingCode::cb_full : FindingCode::cb_starved,
        reserves ? fmt::format("waits for {} in CB {}, which has {} of {} free", counted(pages, "free page"),
                               index, cb->total_size / cb->page_size - held, cb->total_size / cb->page_size)
                 : fmt::format("waits for {} of CB {}, which holds {}", counted(pages, "page"), index, held),
        "", "make the producer push as many pages as the consumer waits for and pops"};
    if (!reserves && use.last_pop && use.last_pop.risc != &risc) {
        stall.code = FindingCode::cb_two_consumers;
        stall.other = use.last_pop;
        stall.why = "another consumer took the pages, by the pop " + use.last_pop.seen_from(&risc);
        stall.fix = "give each consumer a circular buffer of its own";
        return stall;
    }
    stall.other = reserves ? use.consumer : use.producer;
    const char* role = reserves ? "consumer" : "producer";
    const std::string totals = fmt::format(
        "{} pushed and {} popped", counted(static_cast<std::int64_t>(use.pushed), "page"), use.popped);
    if (!stall.other) {
        stall.awaited = likely_party(standstill, status);
        stall.why =
            fmt::format("it has no {}: no other kernel on this core is still running, with {}", role, totals);
    } else if (stall.other.risc == &risc) {
        stall.why = fmt::format("this RISC is its own {}, with {}", role, totals);
    } else if (has_returned(standstill, *stall.other.risc)) {
        stall.why = fmt::format("its {}, {}, has returned, with {}", role, stall.other.risc->name(), totals);
    } else {
        stall.awaited = stall.other.risc;
    }
    return stall;
}

std::string list_changes(const History::WordUse& word, const LaunchedRisc& reader) {
    std::string text;
    for (const History::Change& change : word.changes) {
        text += change_line(change.by, change.value, reader);
    }
    return text;
}

/// Fills in who has written a word that `status` waits on, and what has become of them.
void blame_writers(const Standstill& standstill, const RiscStatus& status, const History::WordUse& word,
                   Stall& stall) {
    std::int64_t writers = 0;
    for (const Site& writer : word.writers) {
        if (writer.risc == status.site.risc || stall.awaited != nullptr) continue;
        ++writers;
        stall.other = writer;
        if (!has_returned(standstill, *writer.risc)) stall.awaited = writer.risc;
    }
    stall.unknown_party = stall.awaited == nullptr;
    if (writers == 0) stall.why = "no other RISC has signalled it";
    if (writers == 1)
        stall.why = "the RISC that signalled it, " + stall.other.risc->name() + ", has returned";
    if (writers > 1) stall.why = fmt::format("the {} RISCs that signalled it have returned", writers);
    stall.why += list_changes(word, *status.site.risc);
}

Stall diagnose_semaphore(const Standstill& standstill, const RiscStatus& status) {
    const LaunchedRisc& risc = *status.site.risc;
    const std::uint32_t address = status.wait->operands[0];
    const std::uint32_t wanted = status.wait->operands[1];
    const bool exact = status.wait->operands[2] == 0;
    const std::uint32_t value = standstill.peek(risc.tile, address);
    const History::WordUse word = standstill.history.word(risc.tile, address);
    Stall stall{FindingCode::semaphore_starved,
                fmt::format("waits for {} to be {} {}, and it is {}", word_name(standstill.setup, address),
                            exact ? "exactly" : "at least", wanted, value),
                "", "check the number of signals, and the core and address that each is sent to"};

    const bool was_there = std::ranges::any_of(word.changes, [&](const History::Change& change) {
        return !change.seen && change.by.risc != &risc &&
               (exact ? change.value == wanted : change.value >= wanted);
    });
    const bool went_past =
        exact && value > wanted && !word.changes.empty() && word.changes.back().by.risc != &risc;
    if (!was_there && !went_past) {
        blame_writers(standstill, status, word, stall);
        return stall;
    }
    stall.code = FindingCode::semaphore_missed;
    stall.other = word.changes.back().by;
    stall.why = "the value has gone by" + list_changes(word, risc);
    stall.fix = missed_value_fix;
    return stall;
}

Stall diagnose_barrier(const RiscStatus& status, const Findings& findings) {
    Stall stall{FindingCode::barrier_stuck, "waits for the NIU",
                "its counter never equals the kernel's count",
                "check each multicast's num_dests and linked, and that two RISCs on one NoC have "
                "noc_mode = \"dynamic\""};
    for (const FindingCode code :
         {FindingCode::multicast_corners, FindingCode::multicast_count, FindingCode::noc_shared,
          FindingCode::multicast_link, FindingCode::bad_argument}) {
        if (const Finding* cause = findings.find(code, status.site.risc->core)) {
            stall.why +=
                fmt::format(", because of the {} error at {}", cause->code, short_place(cause->where));
            stall.fix = cause->fix;
            break;
        }
    }
    return stall;
}

Stall diagnose_loop(const Standstill& standstill, const RiscStatus& status) {
    if (!status.polled) {
        return {FindingCode::endless_loop, "spins", "nothing that the loop tests will ever change",
                "give the loop an end, or measure a steady rate with [measure]"};
    }
    const NocCoord tile = status.site.risc->tile;
    Stall stall{FindingCode::hang,
                fmt::format("polls {}, which stays {}", word_name(standstill.setup, *status.polled),
                            standstill.peek(tile, *status.polled)),
                "", "check which kernel is to write this word, and the core and address that it uses"};
    blame_writers(standstill, status, standstill.history.word(tile, *status.polled), stall);
    return stall;
}

Stall diagnose_thread(const Standstill& standstill, const RiscStatus& status) {
    const auto party = std::ranges::find_if(standstill.riscs, [&](const RiscStatus& other) {
        return other.site.risc->tile == status.site.risc->tile &&
               other.site.risc->processor == status.thread->awaited;
    });
    Stall stall{
        FindingCode::hang, status.thread->what,
        fmt::format("the kernel has returned on {}", name_of(status.thread->awaited)),
        "pair each tile_regs_acquire with a commit, a wait and a release, and call each op's init before it"};
    if (party != standstill.riscs.end() && !party->returned) stall.awaited = party->site.risc;
    return stall;
}

}  // namespace

Stall diagnose_stall(const Standstill& standstill, const RiscStatus& status, const Findings& findings) {
    if (status.thread) return diagnose_thread(standstill, status);
    if (!status.wait) {
        const bool polls_niu =
            status.polled && *status.polled - niu::base_address < noc_count * niu::noc_stride;
        return polls_niu ? diagnose_barrier(status, findings) : diagnose_loop(standstill, status);
    }
    if (status.wait->marker == abi::Marker::barrier_begin) return diagnose_barrier(status, findings);
    if (status.wait->marker == abi::Marker::semaphore_wait_begin)
        return diagnose_semaphore(standstill, status);
    return diagnose_cb(standstill, status);
}

std::string word_name(const LaunchSetup& setup, std::uint32_t address) {
    const auto id = setup.layout.semaphore_id(address);
    if (id && address % abi::semaphore_stride == 0) return fmt::format("semaphore {}", *id);
    return fmt::format("the word at {:#x}", address);
}

std::string change_line(const Site& by, std::uint32_t value, const LaunchedRisc& reader) {
    const auto cycle = by.cycle_in_launch();
    return fmt::format("\nit became {}{} by {} {}", value, cycle ? fmt::format(" at cycle {},", *cycle) : "",
                       by.call("a write"), by.seen_from(&reader));
}

Explanation explain_capacity(const Site& site, const CircularBuffer& cb, std::uint32_t pages) {
    return {fmt::format("{} asks for {}, and CB {} has room for only {}", site.call("the kernel"),
                        counted(pages, "page"), cb.index, counted(cb.total_size / cb.page_size, "page")),
            fmt::format("ask for fewer pages, or raise the CB's total_size to {} or more",
                        std::uint64_t{pages} * cb.page_size)};
}

Explanation explain_undefined_cb(const Site& site, std::uint32_t index) {
    return {
        fmt::format("{} uses CB {}, which core {} does not have", site.call("the kernel"), index,
                    name_of(site.risc->core)),
        fmt::format("give this core a circular buffer with buffer_index = {}, or correct the index", index)};
}

}  // namespace stripesim
