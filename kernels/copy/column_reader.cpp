// Reads part of one column of a matrix of tiles into a scratch CB, and discards it.
//
// Compile-time arguments: the CB, the pages to a barrier, the matrix's columns, and its TensorAccessorArgs.
// Runtime arguments: the matrix's address, the column, the number of rows and the first row.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint32_t cb = get_compile_time_arg_val(0);
    constexpr uint32_t batch = get_compile_time_arg_val(1);
    constexpr uint32_t columns = get_compile_time_arg_val(2);
    const uint32_t page_bytes = get_tile_size(cb);
    const auto matrix = TensorAccessor(TensorAccessorArgs<3>(), get_arg_val<uint32_t>(0), page_bytes);
    const uint32_t column = get_arg_val<uint32_t>(1);
    const uint32_t rows = get_arg_val<uint32_t>(2);
    const uint32_t first_row = get_arg_val<uint32_t>(3);

    cb_reserve_back(cb, batch);
    const uint32_t scratch = get_write_ptr(cb);
    for (uint32_t row = 0; row < rows; ++row) {
        noc_async_read_page((first_row + row) * columns + column, matrix, scratch + row % batch * page_bytes);
        if (row % batch == batch - 1) noc_async_read_barrier();
    }
    noc_async_read_barrier();
}
