#pragma once

namespace stripesim {

/// What a RISC-V core can execute, and how many cycles each kind of instruction costs.
struct CoreSpec {
    bool bit_manipulation = false;
    bool atomics = false;
    bool csrs = false;
    int mispredict_cycles = 0;
    int multiply_cycles = 0;
    bool multiply_blocks = false;
    int divide_trivial_cycles = 0;
    int divide_min_cycles = 0;
    int divide_max_cycles = 0;
    int fence_cycles = 0;
    int local_load_cycles = 0;
    int l1_load_cycles = 0;
    int register_load_cycles = 0;
    /// Of the coprocessor's semaphores and mailboxes, and of its GPRs and configuration.
    int sync_load_cycles = 3;
    int config_load_cycles = 4;
    int atomic_cycles = 0;
    int l1_store_cycles = 0;
    bool l1_stores_merge = false;
};

}  // namespace stripesim
