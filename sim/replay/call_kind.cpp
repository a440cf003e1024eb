#include "sim/replay/call_kind.hpp"

namespace stripesim {

/// tt-metal has some forty types and adds to them, but their names are regular.
CallKind call_kind(std::string_view type) {
    using enum CallKind;
    const auto has = [&](std::string_view part) { return type.find(part) != std::string_view::npos; };
    const bool reading = type.starts_with("READ");
    if (type.empty() || type.ends_with("_END") || type.ends_with("SET_TRID")) return software;
    if (type.starts_with("SEMAPHORE_WAIT")) return semaphore_wait;
    if (type == "SEMAPHORE_SET") return semaphore_set;
    if (type.starts_with("SEMAPHORE_INC")) return increment;
    if (type.starts_with("SEMAPHORE_SET_")) return write;
    if (type.starts_with("ATOMIC_BARRIER")) return atomic_barrier;
    if (type.starts_with("FULL_BARRIER")) return full_barrier;
    if (!reading && !type.starts_with("WRITE")) return unknown;
    if (has("BARRIER")) return reading ? read_barrier : write_barrier;
    if (has("FLUSH")) return write_flush;
    if (has("SET_STATE")) return reading ? set_read_state : set_write_state;
    if (has("INLINE")) return inline_write;
    return reading ? read : write;
}

}  // namespace stripesim
