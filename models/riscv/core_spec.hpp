#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

    /// By `Processor`. With none, every fetch is as fast as a hit.
    std::array<std::uint32_t, 5> instruction_cache_bytes{};
    int fetch_miss_cycles = 0;
    int prefetch_cycles = 0;
    std::uint32_t data_cache_lines = 0;
    /// Not a key of the presets. The instruction caches are timed only for tt-metal's own binaries, whose
    /// layout is a card's.
    bool times_caches = false;

    /// Nor are these. By `Processor`, the cores that are made faster than a card's to see what that would
    /// save; and whether this is the spec of such a core.
    std::array<bool, 5> hastened{};
    bool is_hastened = false;

    /// The spec of one core. If it is hastened, only stores, jumps and branches take a cycle to issue, and
    /// every stall and idle wait is half as long.
    CoreSpec of(std::size_t processor) const;
};

}  // namespace stripesim
