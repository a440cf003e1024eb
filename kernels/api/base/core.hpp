#pragma once

#include "constants.hpp"
#include "marker.hpp"

STRIPESIM_FIRMWARE uint8_t my_x[NUM_NOCS];
STRIPESIM_FIRMWARE uint8_t my_y[NUM_NOCS];
STRIPESIM_FIRMWARE uint8_t my_logical_xy[2];

FORCE_INLINE uint8_t get_absolute_logical_x() { return my_logical_xy[0]; }
FORCE_INLINE uint8_t get_absolute_logical_y() { return my_logical_xy[1]; }
FORCE_INLINE uint8_t get_relative_logical_x() { return get_absolute_logical_x(); }
FORCE_INLINE uint8_t get_relative_logical_y() { return get_absolute_logical_y(); }

constexpr uint32_t get_my_thread_id() { return 0; }
constexpr uint32_t get_num_threads() { return 1; }

namespace stripesim {
#ifdef ARCH_BLACKHOLE
inline constexpr bool is_blackhole = true;
#else
inline constexpr bool is_blackhole = false;
#endif
}  // namespace stripesim

FORCE_INLINE void invalidate_l1_cache() {
    if constexpr (stripesim::is_blackhole) asm volatile inline("fence");
    stripesim::compiler_barrier();
}

/// Bit 3 of CSR 0x7C0 keeps the cache off. These are `csrrci` and `csrrsi`, which the assembler may not know.
template <bool enable = true>
FORCE_INLINE void set_l1_data_cache() {
    if constexpr (stripesim::is_blackhole)
        asm volatile inline(".insn i 0x73, %0, x0, x8, 0x7C0" ::"i"(enable ? 7 : 6) : "memory");
}

FORCE_INLINE uint32_t get_timestamp_32b() { return stripesim::word_at(RISCV_DEBUG_REG_WALL_CLOCK_L); }

FORCE_INLINE uint64_t get_timestamp() {
    const uint32_t low = get_timestamp_32b();
    return uint64_t{stripesim::word_at(RISCV_DEBUG_REG_WALL_CLOCK_H)} << 32 | low;
}

struct c_tensix_core {
    static FORCE_INLINE uint64_t read_wall_clock() { return get_timestamp(); }
};

FORCE_INLINE void riscv_wait(uint32_t cycles) { stripesim::mark<stripesim::Marker::idle>(cycles); }
