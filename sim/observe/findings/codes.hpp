#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "sim/observe/finding.hpp"

namespace stripesim {

/// Every kind of finding, in the order of `finding_kinds()`.
enum class FindingCode : std::uint8_t {
    // These end the run, so they are found without the checker too, and a scenario cannot allow them.
    hang,
    deadlock,
    cb_starved,
    cb_full,
    cb_capacity,
    semaphore_starved,
    barrier_stuck,
    endless_loop,
    cycle_limit,
    illegal_instruction,
    trap,
    wild_jump,
    bad_address,
    unmodelled_register,
    unmodelled_instruction,
    stack_overflow,
    bad_target,
    bad_command,
    l1_overflow,

    used_before_landed,
    published_before_landed,
    source_reused,
    exit_in_flight,
    data_race,
    noc_shared,
    endpoint_shared,
    endpoint_vcs,
    cb_undefined,
    cb_wrap,
    cb_overflow,
    cb_underflow,
    cb_two_producers,
    cb_two_consumers,
    cb_overrun,
    cb_not_held,
    cb_unread,
    cb_format,
    dst_not_held,
    buffer_overrun,
    reserved_memory,
    misaligned_access,
    misaligned_transfer,
    arg_out_of_range,
    multicast_count,
    multicast_corners,
    multicast_link,
    semaphore_missed,
    semaphore_not_atomic,
    semaphore_undefined,
    bad_argument,
    transfer_overlaps_itself,
    transaction_id,
    state_left,
    noc_erratum,
    stale_load,
    kernel_too_large,
    assert_failed,
    output_differs,

    overlapping_transfers,
    store_not_landed,
    not_checked,
    empty_window,
};

struct FindingKind {
    std::string_view code;
    Severity severity = Severity::error;
    std::string_view summary;
};

std::span<const FindingKind> finding_kinds();
const FindingKind& kind_of(FindingCode code);

constexpr bool ends_run(FindingCode code) { return code <= FindingCode::l1_overflow; }

}  // namespace stripesim
