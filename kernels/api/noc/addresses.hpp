#pragma once

#include "../base/core.hpp"

// A NoC address is 36 bits of byte address, then 6 bits each of x and y. A multicast's are those of its end
// corner, and its start corner follows.

#define NOC_ADDR_LOCAL_BITS 36
#define NOC_ADDR_NODE_ID_BITS 6
#define NOC_X(x) (x)
#define NOC_Y(y) (y)
#define DYNAMIC_NOC_X(noc, x) (x)
#define DYNAMIC_NOC_Y(noc, y) (y)
#define NOC_XY_ENCODING(x, y) \
    ((uint32_t(y) << 6 | uint32_t(x)) << (NOC_ADDR_LOCAL_BITS - NOC_ADDR_COORD_SHIFT))
#define NOC_XY_ADDR(x, y, addr) (uint64_t(uint32_t(y) << 10 | uint32_t(x) << 4) << 32 | uint64_t(addr))
#define NOC_MULTICAST_ADDR(x_start, y_start, x_end, y_end, addr) \
    (NOC_XY_ADDR(x_start, y_start, 0) << 12 | NOC_XY_ADDR(x_end, y_end, addr))
#define NOC_UNICAST_ADDR_X(addr) (uint64_t(addr) >> 36 & 0x3F)
#define NOC_UNICAST_ADDR_Y(addr) (uint64_t(addr) >> 42 & 0x3F)
#define NOC_LOCAL_ADDR_OFFSET(addr) (uint64_t(addr) & 0xFFFFFFFFFULL)

STRIPESIM_FIRMWARE uint16_t dram_bank_to_noc_xy[NUM_NOCS][NUM_DRAM_BANKS];
STRIPESIM_FIRMWARE uint16_t l1_bank_to_noc_xy[NUM_NOCS][NUM_L1_BANKS];
STRIPESIM_FIRMWARE int32_t bank_to_dram_offset[NUM_DRAM_BANKS];
STRIPESIM_FIRMWARE int32_t bank_to_l1_offset[NUM_L1_BANKS];

FORCE_INLINE uint64_t get_noc_addr_helper(uint32_t noc_xy, uint32_t addr) {
    return uint64_t{noc_xy} << NOC_ADDR_COORD_SHIFT | addr;
}

FORCE_INLINE uint64_t get_noc_addr(uint32_t noc_x, uint32_t noc_y, uint32_t addr,
                                   uint8_t /*noc*/ = noc_index) {
    return NOC_XY_ADDR(noc_x, noc_y, addr);
}

FORCE_INLINE uint64_t get_noc_addr(uint32_t addr, uint8_t noc = noc_index) {
    return NOC_XY_ADDR(my_x[noc], my_y[noc], addr);
}

FORCE_INLINE uint64_t get_noc_multicast_addr(uint32_t noc_x_start, uint32_t noc_y_start, uint32_t noc_x_end,
                                             uint32_t noc_y_end, uint32_t addr, uint8_t /*noc*/ = noc_index) {
    return NOC_MULTICAST_ADDR(noc_x_start, noc_y_start, noc_x_end, noc_y_end, addr);
}

template <bool DRAM>
FORCE_INLINE uint64_t get_noc_addr_from_bank_id(uint32_t bank_id, uint32_t bank_address_offset,
                                                uint8_t noc = noc_index) {
    if constexpr (DRAM) {
        return get_noc_addr_helper(dram_bank_to_noc_xy[noc][bank_id],
                                   bank_address_offset + bank_to_dram_offset[bank_id]);
    } else {
        return get_noc_addr_helper(l1_bank_to_noc_xy[noc][bank_id], bank_address_offset);
    }
}

namespace stripesim {

FORCE_INLINE bool is_this_core(uint32_t x, uint32_t y, uint8_t noc) {
    return x == my_x[noc] && y == my_y[noc];
}

FORCE_INLINE bool is_in_this_core(uint64_t address, uint8_t noc) {
    return is_this_core(NOC_UNICAST_ADDR_X(address), NOC_UNICAST_ADDR_Y(address), noc);
}

}  // namespace stripesim
