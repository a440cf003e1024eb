#pragma once

#include "api/dataflow/dataflow_api.h"

#define INLINED __attribute__((always_inline))

/// The profiler keeps its place in local RAM.
STRIPESIM_FIRMWARE uint32_t recorded_words;

/// What the ports of Tenstorrent's data-movement benchmarks (tt-metal, tests/tt_metal/tt_metal/data_movement)
/// share. These are their first common arguments; each kernel lists those that follow.
/// GCC keeps it in registers, as the timed loops need, only if nothing about it is const.
struct Benchmark {
    static constexpr int argument_count = 6;

    /// A region of L1 on every core: the profiler's record, then the core's own data, then what others reach.
    uint32_t record = get_common_arg_val<uint32_t>(0);
    uint32_t local = record + 64;
    uint32_t remote = local + 65536;

    uint32_t bytes = get_common_arg_val<uint32_t>(1);
    uint32_t transactions = get_common_arg_val<uint32_t>(2);

    /// The start barrier, for as many cores as argument 3 says, at the core that arguments 4 and 5 name. Each
    /// counts itself in on semaphore 0 there, and then reads the count over the NoC until it is full.
    FORCE_INLINE void meet() const {
        const auto cores = get_common_arg_val<uint32_t>(3);
        if (cores == 1) return;
        const uint64_t count =
            get_noc_addr(get_common_arg_val<uint32_t>(4), get_common_arg_val<uint32_t>(5), get_semaphore(0));
        noc_semaphore_inc(count, 1);
        noc_async_atomic_barrier();
        do {
            noc_async_read(count, record, sizeof(uint32_t));
            noc_async_read_barrier();
        } while (*reinterpret_cast<volatile uint32_t*>(record) < cores);
    }

    /// Runs `body` in the zone "timed". The card's figures come from the profiler's zone, which stores the
    /// clock's high word and then its low word at each end. What lies between the two low words is timed too.
    template <class Body>
    FORCE_INLINE void timed(Body body) const {
        auto* const words = reinterpret_cast<volatile uint32_t*>(record);
        DeviceZoneScopedN("timed");
        words[recorded_words] = get_timestamp_32b();
        ++recorded_words;
        body();
        words[recorded_words] = 1U << 31 | (reg_read(RISCV_DEBUG_REG_WALL_CLOCK_H) & 0xFFF);
    }

    /// The measured kernels have their size and count at compile time, so they have no code to split a single
    /// packet, and no loop round a single call. Compiling `body(bytes, transactions)` for each of those cases
    /// does the same with one binary.
    template <class Body>
    FORCE_INLINE void timed_as_if_constant(Body body) const {
        const uint32_t size = bytes;
        const uint32_t count = transactions;
        if (count == 0) return;
        if (size > NOC_MAX_BURST_SIZE) return timed([&]() INLINED { body(size, count); });
        if (count == 1) return timed([&]() INLINED { body(size, 1); });
        timed([&]() INLINED { body(size, count); });
    }

    static FORCE_INLINE uint32_t argument(int index) {
        return get_common_arg_val<uint32_t>(argument_count + index);
    }
};
