#pragma once

#include "api/dataflow/dataflow_api.h"

/// What the kernels of Foundry's ladder (dcherrera/Foundry, tt/tests/test_multicast_bench.c) share: their
/// first runtime arguments, and their rounds. CB 0 must hold `bytes`.
struct Ladder {
    static constexpr uint32_t argument_count = 5;

    const uint32_t bank = get_arg_val<uint32_t>(0);
    const uint32_t even_address = get_arg_val<uint32_t>(1);
    const uint32_t odd_address = get_arg_val<uint32_t>(2);
    const uint32_t bytes = get_arg_val<uint32_t>(3);
    const uint32_t rounds = get_arg_val<uint32_t>(4);
    const uint32_t slot = get_write_ptr(0);

    void read(uint32_t round) const {
        noc_async_read(get_noc_addr_from_bank_id<true>(bank, round % 2 == 0 ? even_address : odd_address),
                       slot, bytes);
        noc_async_read_barrier();
    }

    /// Foundry's figure leaves out the first round, so the zone does too.
    template <class Round>
    void run(Round play) const {
        play(0);
        DeviceZoneScopedN("timed_rounds");
        for (uint32_t round = 1; round < rounds; ++round) play(round);
    }
};

// The semaphores of the multicast rung.
constexpr uint32_t receivers_ready = 0;
constexpr uint32_t data_arrived = 1;
