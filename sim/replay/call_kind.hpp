#pragma once

#include <cstdint>
#include <string_view>

namespace stripesim {

/// What the call behind a trace's record does.
enum class CallKind : std::uint8_t {
    /// A zone, the end of a barrier, or a call that only sets a register.
    software,
    unknown,
    read,
    write,
    inline_write,
    increment,
    /// Latches a target and a size for the calls that give neither.
    set_read_state,
    set_write_state,
    read_barrier,
    write_barrier,
    atomic_barrier,
    full_barrier,
    write_flush,
    semaphore_wait,
    semaphore_set,
};

CallKind call_kind(std::string_view type);

constexpr bool is_transfer(CallKind kind) { return kind >= CallKind::read && kind <= CallKind::increment; }
constexpr bool names_a_target(CallKind kind) {
    return kind >= CallKind::read && kind <= CallKind::set_write_state;
}
constexpr bool is_barrier(CallKind kind) {
    return kind >= CallKind::read_barrier && kind <= CallKind::write_flush;
}

}  // namespace stripesim
