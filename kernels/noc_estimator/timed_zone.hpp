#pragma once

#include "api/dataflow/dataflow_api.h"

/// Each kernel has a region of L1: the profiler's record, then its own data, then what other cores reach.
constexpr uint32_t record_bytes = 64;
constexpr uint32_t half_bytes = record_bytes + 65536;

/// Runs `body` in the zone "timed". Tenstorrent's figures come from a profiler zone that reads the clock and
/// stores it at each end, and about one of those two records falls inside it.
template <class Body>
FORCE_INLINE void timed(uint32_t record_address, Body body) {
    DeviceZoneScopedN("timed");
    *reinterpret_cast<volatile uint64_t*>(record_address) = get_timestamp();
    body();
}
