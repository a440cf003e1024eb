#pragma once

#include <vector>

#include "sim/observe/findings/findings.hpp"
#include "sim/observe/findings/history.hpp"
#include "sim/observe/findings/risc_status.hpp"

namespace stripesim {

/// A run that cannot go on.
struct Standstill {
    const LaunchSetup& setup;
    const History& history;
    Peek peek;
    /// By the RISCs' ids.
    std::vector<RiscStatus> riscs;
};

/// Why one RISC is stuck.
struct Stall {
    FindingCode code = FindingCode::hang;
    /// Such as "waits for 3 pages of CB 0, which holds 2".
    std::string what;
    /// What makes this the cause of the hang, if it is: "its producer has returned".
    std::string why;
    std::string fix;
    Site other = {};
    /// A RISC that is stuck too, and that would end this wait if it went on.
    const LaunchedRisc* awaited = nullptr;
    /// Nothing shows which RISC was meant to end the wait.
    bool unknown_party = false;
};

Stall diagnose_stall(const Standstill& standstill, const RiscStatus& status, const Findings& findings);

/// Such as "semaphore 2" or "the word at 0x1a000".
std::string word_name(const LaunchSetup& setup, std::uint32_t address);
/// One line of a semaphore's history, with a newline before it.
std::string change_line(const Site& by, std::uint32_t value, const LaunchedRisc& reader);
inline constexpr const char* missed_value_fix =
    "use noc_semaphore_wait_min on a count that only grows, or change the value only once the waiter has "
    "answered";
Explanation explain_capacity(const Site& site, const CircularBuffer& cb, std::uint32_t pages);
Explanation explain_undefined_cb(const Site& site, std::uint32_t index);

}  // namespace stripesim
