// A tensor copy as it was written until the middle of 2025. It reads on NCRISC and writes on BRISC.
#include <stdint.h>

#include "dataflow_api.h"

void kernel_main() {
    const uint32_t count = get_arg_val<uint32_t>(1);
    const uint32_t first = get_arg_val<uint32_t>(2);
    constexpr bool is_dram = get_compile_time_arg_val(0) != 0;
    constexpr uint32_t cb = tt::CB::c_in0;
    const InterleavedAddrGenFast<is_dram> tiles = {.bank_base_address = get_arg_val<uint32_t>(0),
                                                   .page_size = get_tile_size(cb),
                                                   .data_format = get_dataformat(cb)};

    for (uint32_t tile = first; tile < first + count; ++tile) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(cb, 1);
        noc_async_read_tile(tile, tiles, get_write_ptr(cb));
        noc_async_read_barrier();
        cb_push_back(cb, 1);
#else
        cb_wait_front(cb, 1);
        noc_async_write_tile(tile, tiles, get_read_ptr(cb));
        noc_async_write_barrier();
        cb_pop_front(cb, 1);
#endif
    }
}
