// The same copy with the objects of 2026.
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_api.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"

void kernel_main() {
    const uint32_t count = get_arg_val<uint32_t>(1);
    const uint32_t first = get_arg_val<uint32_t>(2);
    const auto tiles = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0));
    Noc noc;
    CircularBuffer cb(tt::CBIndex::c_0);

    for (uint32_t tile = first; tile < first + count; ++tile) {
#ifdef COMPILE_FOR_NCRISC
        cb.reserve_back(1);
        noc.async_read(tiles, cb, cb.get_tile_size(), {.page_id = tile}, {.offset_bytes = 0});
        noc.async_read_barrier();
        cb.push_back(1);
#else
        cb.wait_front(1);
        noc.async_write(cb, tiles, cb.get_tile_size(), {}, {.page_id = tile});
        noc.async_write_barrier();
        cb.pop_front(1);
#endif
    }
}
