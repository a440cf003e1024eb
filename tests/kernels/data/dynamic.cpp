// Both RISCs of a core use both NoCs at once, and each barrier must allow for the other RISC's traffic.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
#ifdef COMPILE_FOR_NCRISC
    constexpr uint32_t risc = 1;
#else
    constexpr uint32_t risc = 0;
#endif
    ASSERT(noc_mode == DM_DYNAMIC_NOC && write_cmd_buf == 2 * risc && read_cmd_buf == 2 * risc + 1);
    constexpr uint32_t bytes = 1024;
    const InterleavedAddrGen<true> input{get_arg_val<uint32_t>(0), bytes},
        output{get_arg_val<uint32_t>(1), bytes};
    const uint32_t slot = get_write_ptr(0) + risc * bytes;

    for (uint32_t page = risc; page < get_arg_val<uint32_t>(2); page += 2) {
        const uint8_t noc = page / 2 % 2;
        noc_async_read_page(page, input, slot, 0, noc);
        noc_async_read_barrier(noc);
        noc_async_write_page(page, output, slot, 0, 0, 1 - noc);
        noc_async_write_barrier(1 - noc);
    }
}
