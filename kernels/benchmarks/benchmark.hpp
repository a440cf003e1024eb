#pragma once

#include "api/dataflow/dataflow_api.h"

#define INLINED __attribute__((always_inline))

/// What the ports of Tenstorrent's data-movement benchmarks (tt-metal, tests/tt_metal/tt_metal/data_movement)
/// share. These are their first common arguments; each kernel lists those that follow.
/// GCC keeps it in registers, as the timed loops need, only if nothing about it is const.
struct Benchmark {
    static constexpr int argument_count = 7;

    /// A region of L1 on every core: the profiler's record, then the core's own data, then what others reach.
    uint32_t record = get_common_arg_val<uint32_t>(0);
    uint32_t local = record + 64;
    uint32_t remote = local + 65536;

    uint32_t bytes = get_common_arg_val<uint32_t>(1);
    uint32_t transactions = get_common_arg_val<uint32_t>(2);
    /// The cycles by which a call in the measured kernel is slower than in this port.
    uint32_t padding = get_common_arg_val<uint32_t>(3);

    /// The start barrier, for as many cores as argument 4 says, at the core that arguments 5 and 6 name. Each
    /// counts itself in on semaphore 0 there, and then reads the count over the NoC until it is full.
    FORCE_INLINE void meet() const {
        const auto cores = get_common_arg_val<uint32_t>(4);
        if (cores == 1) return;
        const uint64_t count =
            get_noc_addr(get_common_arg_val<uint32_t>(5), get_common_arg_val<uint32_t>(6), get_semaphore(0));
        noc_semaphore_inc(count, 1);
        noc_async_atomic_barrier();
        do {
            noc_async_read(count, record, sizeof(uint32_t));
            noc_async_read_barrier();
        } while (*reinterpret_cast<volatile uint32_t*>(record) < cores);
    }

    /// Runs `body` in the zone "timed". The card's figures come from a profiler zone that reads the clock and
    /// stores it at each end, and about one of those two records falls inside it.
    template <class Body>
    FORCE_INLINE void timed(Body body) const {
        DeviceZoneScopedN("timed");
        *reinterpret_cast<volatile uint64_t*>(record) = get_timestamp();
        body();
    }

    /// The measured kernels have their size at compile time, so those of one packet have no code to split it.
    /// Compiling `body` twice does the same for every size with one binary.
    template <class Body>
    FORCE_INLINE void timed_by_size(Body body) const {
        if (bytes <= NOC_MAX_BURST_SIZE) return timed([&]() INLINED { body(std::true_type{}); });
        timed([&]() INLINED { body(std::false_type{}); });
    }

    static FORCE_INLINE uint32_t argument(int index) {
        return get_common_arg_val<uint32_t>(argument_count + index);
    }
};
