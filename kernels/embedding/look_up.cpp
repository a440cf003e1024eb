// Reads one page of token ids, and then each token's row of an embedding table into a CB.
#include "api/core_local_mem.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"
#include "experimental/kernel_args.h"

void kernel_main() {
    constexpr uint32_t batch = get_arg(args::batch);
    const auto tokens = TensorAccessor(tensor::tokens);
    const auto table = TensorAccessor(tensor::table);
    const uint32_t row_bytes = table.get_aligned_page_size();
    const uint32_t count = get_arg(args::count);
    const Noc noc;
    CircularBuffer rows(dfb::rows);

    const CoreLocalMem<uint32_t> ids(CircularBuffer(dfb::ids).get_write_ptr());
    noc.async_read(tokens, ids, count * sizeof(uint32_t), {.page_id = get_arg(args::page)}, {});
    noc.async_read_barrier();

    for (uint32_t first = 0; first < count; first += batch) {
        const uint32_t batch_rows = std::min(batch, count - first);
        rows.reserve_back(batch_rows);
        for (uint32_t row = 0; row < batch_rows; ++row) {
            noc.async_read(table, rows, row_bytes, {.page_id = ids[first + row]},
                           {.offset_bytes = row * row_bytes});
        }
        noc.async_read_barrier();
        rows.push_back(batch_rows);
    }
}
