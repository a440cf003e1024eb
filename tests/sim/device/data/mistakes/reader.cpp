#include "dataflow_api.h"
#include "mistakes.h"

void kernel_main() {
    const uint32_t mistake = get_arg_val<uint32_t>(0);
    const InterleavedAddrGen<true> tensor{get_arg_val<uint32_t>(1), 2048};
    uint32_t first = mistake == page_past_the_end ? 12 : 0;
    if (mistake == argument_not_given) first = get_arg_val<uint32_t>(2) % 1024 / 1023;  // argument_not_given
    cb_reserve_back(1, 1);
    cb_push_back(1, 1);
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        cb_reserve_back(0, 1);
        noc_async_read(tensor.get_noc_addr(first + tile), get_write_ptr(0), 2048);  // page_past_the_end
        if (mistake != push_before_barrier) noc_async_read_barrier();
        cb_push_back(0, 1);  // push_before_barrier
        noc_async_read_barrier();
    }
    const uint32_t x = my_x[0], y = my_y[0];
    const uint64_t others = get_noc_multicast_addr(x + 1, y, x + 2, y, 0x80000);
    const uint32_t receivers = mistake == receivers_miscounted ? 3 : 2;
    noc_async_write_multicast(0x80000, others, 64, receivers);  // receivers_miscounted
    noc_async_write_barrier();
}
