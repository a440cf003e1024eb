#pragma once

#include "core.hpp"

using stripesim::abi::LocalCBInterface;

STRIPESIM_FIRMWARE LocalCBInterface cb_interface[NUM_CIRCULAR_BUFFERS];

FORCE_INLINE LocalCBInterface& get_local_cb_interface(uint32_t cb_id) { return cb_interface[cb_id]; }
FORCE_INLINE uint32_t get_write_ptr(uint32_t operand) { return cb_interface[operand].fifo_wr_ptr; }
FORCE_INLINE uint32_t get_read_ptr(uint32_t operand) { return cb_interface[operand].fifo_rd_ptr; }

namespace stripesim {

inline constexpr uint8_t cb_data_formats[] = {STRIPESIM_CB_DATA_FORMATS};
inline constexpr uint16_t cb_tile_bytes[] = {STRIPESIM_CB_TILE_BYTES};
inline constexpr uint16_t cb_tile_elements[] = {STRIPESIM_CB_TILE_ELEMENTS};
inline constexpr uint8_t cb_tile_faces[] = {STRIPESIM_CB_TILE_FACES};

FORCE_INLINE volatile uint32_t& pages_received(int32_t cb) { return word_at(abi::cb_pages_received(cb)); }
FORCE_INLINE volatile uint32_t& pages_acked(int32_t cb) { return word_at(abi::cb_pages_acked(cb)); }

FORCE_INLINE int32_t pages_between(uint32_t acked, uint32_t received) {
    return static_cast<uint16_t>(received - acked);
}

/// The most pages that may be in the buffer if this many more are to fit.
FORCE_INLINE int32_t fill_limit(int32_t cb, int32_t pages) { return cb_interface[cb].fifo_num_pages - pages; }

/// As on the card, a pointer wraps only if it lands exactly on the limit.
FORCE_INLINE uint32_t advanced(const LocalCBInterface& cb, uint32_t pointer, int32_t pages) {
    pointer += pages * cb.fifo_page_size;
    return pointer == cb.fifo_limit ? pointer - cb.fifo_size : pointer;
}

}  // namespace stripesim

constexpr int32_t get_tile_size(int32_t operand) { return stripesim::cb_tile_bytes[operand]; }
constexpr uint32_t get_tile_hw(int32_t operand) { return stripesim::cb_tile_elements[operand]; }
constexpr uint32_t get_tile_num_faces(int32_t operand) { return stripesim::cb_tile_faces[operand]; }
constexpr DataFormat get_dataformat(int32_t operand) {
    return DataFormat{stripesim::cb_data_formats[operand]};
}

FORCE_INLINE void cb_reserve_back(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    s::mark<s::Marker::cb_reserve_begin>(operand, num_pages);
    const uint32_t received = s::pages_received(operand);
    do {
        invalidate_l1_cache();
    } while (s::pages_between(s::pages_acked(operand), received) > s::fill_limit(operand, num_pages));
    s::end_wait();
}

FORCE_INLINE bool cb_pages_reservable_at_back(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    const uint32_t received = s::pages_received(operand);
    if (s::pages_between(s::pages_acked(operand), received) > s::fill_limit(operand, num_pages)) return false;
    s::compiler_barrier();
    return true;
}

FORCE_INLINE void cb_push_back(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    s::compiler_barrier();
    LocalCBInterface& cb = cb_interface[operand];
    const uint32_t pointer = cb.fifo_wr_ptr;
    s::pages_received(operand) = s::pages_received(operand) + num_pages;
    cb.fifo_wr_ptr = s::advanced(cb, pointer, num_pages);
}

FORCE_INLINE void cb_wait_front(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    s::mark<s::Marker::cb_wait_begin>(operand, num_pages);
    const uint32_t acked = s::pages_acked(operand);
    while (s::pages_between(acked, s::pages_received(operand)) < num_pages) {
    }
    s::end_wait();
}

FORCE_INLINE bool cb_pages_available_at_front(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    const uint32_t acked = s::pages_acked(operand);
    if (s::pages_between(acked, s::pages_received(operand)) < num_pages) return false;
    s::compiler_barrier();
    return true;
}

FORCE_INLINE void cb_pop_front(int32_t operand, int32_t num_pages) {
    namespace s = stripesim;
    s::compiler_barrier();
    LocalCBInterface& cb = cb_interface[operand];
    const uint32_t pointer = cb.fifo_rd_ptr;
    s::pages_acked(operand) = s::pages_acked(operand) + num_pages;
    cb.fifo_rd_ptr = s::advanced(cb, pointer, num_pages);
}
