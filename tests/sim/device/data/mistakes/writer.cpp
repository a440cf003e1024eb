#include "dataflow_api.h"
#include "mistakes.h"

void kernel_main() {
    const InterleavedAddrGen<true> tensor{get_arg_val<uint32_t>(1), 2048};
    for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
        cb_wait_front(16, 1);
        noc_async_write(get_read_ptr(16), tensor.get_noc_addr(tile), 2048);
        if (get_arg_val<uint32_t>(0) != pop_before_flush) noc_async_writes_flushed();
        cb_pop_front(16, 1);  // pop_before_flush
        noc_async_write_barrier();
    }
}
