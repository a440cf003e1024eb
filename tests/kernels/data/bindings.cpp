#include "experimental/kernel_args.h"

template <uint32_t rows, uint32_t columns>
TT_KERNEL void entry(uint32_t place, uint32_t shared) {
    ASSERT(get_arg(args::rows) == rows && sem::flag == 3 && dfb::scratch == 5);
    const DataflowBuffer scratch(dfb::scratch);
    const Noc noc;
    noc.async_read(TensorAccessor(tensor::input), scratch, 64, {.page_id = 9}, {});
    noc.async_read_barrier();
    DPRINT("{} {} {} {} ", rows, columns, place, shared);
    DPRINT("{} {} {} ", get_vararg(0), get_common_vararg(1),
           *CoreLocalMem<uint32_t>(get_semaphore(sem::flag)));
    DPRINT("{}\n", *CoreLocalMem<uint32_t>(get_write_ptr(dfb::scratch)));
}
