#include "sim/replay/call_kind.hpp"

#include <algorithm>
#include <array>

#include "sim/support/names.hpp"

namespace stripesim {

/// The names are those of tt-metal's event_metadata.hpp. What each gives for a target follows from the call
/// that records it, in dataflow_api.h, and from the JSON writer in profiler.cpp.
std::span<const CallType> call_types() {
    using enum CallKind;
    using enum CallTarget;
    static constexpr auto types = std::to_array<CallType>({
        {.name = "READ", .kind = read},
        {.name = "READ_SET_STATE", .kind = set_read_state},
        {.name = "READ_SET_TRID", .kind = set_read_id},
        {.name = "READ_WITH_STATE", .kind = read, .target = latched},
        {.name = "READ_WITH_STATE_AND_TRID", .kind = read, .target = latched, .with_id = true},
        {.name = "READ_BARRIER_START", .kind = read_barrier},
        {.name = "READ_BARRIER_END", .kind = software},
        {.name = "READ_BARRIER_WITH_TRID", .kind = read_barrier, .with_id = true},
        {.name = "READ_DRAM_SHARDED_SET_STATE", .kind = set_read_state},
        {.name = "READ_DRAM_SHARDED_WITH_STATE", .kind = read, .target = latched},
        {.name = "WRITE_", .kind = write},
        {.name = "WRITE_SET_TRID", .kind = set_write_id},
        {.name = "WRITE_WITH_TRID", .kind = write, .with_id = true},
        {.name = "WRITE_INLINE", .kind = inline_write, .one_word = true},
        {.name = "WRITE_MULTICAST", .kind = write, .target = rectangle},
        {.name = "WRITE_SET_STATE", .kind = set_write_state},
        {.name = "WRITE_WITH_STATE", .kind = write, .target = latched},
        {.name = "WRITE_WITH_TRID_SET_STATE", .kind = set_write_state},
        {.name = "WRITE_WITH_TRID_WITH_STATE", .kind = write, .target = latched, .with_id = true},
        {.name = "WRITE_BARRIER_START", .kind = write_barrier},
        {.name = "WRITE_BARRIER_END", .kind = software},
        {.name = "WRITE_BARRIER_WITH_TRID", .kind = write_barrier, .with_id = true},
        {.name = "WRITE_FLUSH", .kind = write_flush},
        {.name = "WRITE_FLUSH_WITH_TRID", .kind = write_flush, .with_id = true},
        {.name = "FULL_BARRIER", .kind = full_barrier},
        {.name = "ATOMIC_BARRIER", .kind = atomic_barrier},
        {.name = "SEMAPHORE_INC", .kind = increment, .one_word = true},
        {.name = "SEMAPHORE_WAIT", .kind = semaphore_wait},
        {.name = "SEMAPHORE_SET", .kind = semaphore_set},
        {.name = "SEMAPHORE_SET_REMOTE", .kind = write, .one_word = true},
        {.name = "SEMAPHORE_SET_MULTICAST", .kind = write, .target = start_corner, .one_word = true},
        {.name = "SEMAPHORE_INC_MULTICAST", .kind = increment, .target = end_corner, .one_word = true},
    });
    return types;
}

CallType call_type(std::string_view name) {
    const auto types = call_types();
    const auto found =
        std::ranges::find_if(types, [&](const CallType& type) { return same_name(type.name, name); });
    return found != types.end() ? *found : CallType{.name = {}, .kind = CallKind::unknown};
}

}  // namespace stripesim
