#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace stripesim {

/// What the call behind a trace's record does.
enum class CallKind : std::uint8_t {
    /// A zone, or the end of a barrier.
    software,
    unknown,
    read,
    write,
    inline_write,
    increment,
    /// Latches a target and a size for the calls that give neither.
    set_read_state,
    set_write_state,
    /// Chooses the transaction id of the transfers that follow.
    set_read_id,
    set_write_id,
    read_barrier,
    write_barrier,
    atomic_barrier,
    full_barrier,
    write_flush,
    semaphore_wait,
    semaphore_set,
};

/// What a record says of its transfer's target.
enum class CallTarget : std::uint8_t {
    tile,
    rectangle,
    /// One corner of a rectangle, given as though it were the only tile.
    start_corner,
    end_corner,
    /// Nothing, or (0,0): an earlier call set it.
    latched,
};

/// One of the event types of tt-metal's profiler.
struct CallType {
    std::string_view name;
    CallKind kind = CallKind::software;
    CallTarget target = CallTarget::tile;
    bool one_word = false;
    /// It carries or waits for one transaction id, which the profiler does not record.
    bool with_id = false;
};

/// All but the fabric's.
std::span<const CallType> call_types();

/// Of the kind `unknown` if there is none of this name.
CallType call_type(std::string_view name);

constexpr bool is_transfer(CallKind kind) { return kind >= CallKind::read && kind <= CallKind::increment; }
constexpr bool names_a_target(CallKind kind) {
    return kind >= CallKind::read && kind <= CallKind::set_write_state;
}
constexpr bool is_barrier(CallKind kind) {
    return kind >= CallKind::read_barrier && kind <= CallKind::write_flush;
}
constexpr bool uses_a_noc(CallKind kind) { return kind >= CallKind::read && kind <= CallKind::write_flush; }

}  // namespace stripesim
