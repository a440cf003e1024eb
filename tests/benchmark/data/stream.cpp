// Reads its run of pages into CB 0, sixteen to a barrier.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint32_t page_bytes = 2048;
    const auto input = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0), page_bytes);
    const auto count = get_arg_val<uint32_t>(1);
    const auto first = get_arg_val<uint32_t>(2);
    const uint32_t slots = get_write_ptr(0);
    for (uint32_t i = 0; i < count; ++i) {
        noc_async_read_page(first + i, input, slots + i % 16 * page_bytes);
        if (i % 16 == 15) noc_async_read_barrier();
    }
    noc_async_read_barrier();
}
