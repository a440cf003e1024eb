#pragma once

#include "api/dataflow/dataflow_api.h"

/// The arguments of the copy kernels: a run of one tensor's pages, which goes through a CB in batches.
///   compile_time_args = [cb, pages in a batch, "=accessor(buffer)"]
///   runtime_args = ["=buffer.address", "=split(buffer.pages)"], which is the address, a count and a first
///   page
/// The CB holds a whole number of batches, and its page size is the buffer's, rounded up to the alignment.
struct PageRun {
    static constexpr uint32_t cb = get_compile_time_arg_val(0);
    static constexpr uint32_t batch_pages = get_compile_time_arg_val(1);
    static constexpr TensorAccessorArgs<2> tensor_args{};

    const uint32_t address = get_arg_val<uint32_t>(0);
    const uint32_t count = get_arg_val<uint32_t>(1);
    const uint32_t first = get_arg_val<uint32_t>(2);
    const uint32_t page_bytes = get_local_cb_interface(cb).fifo_page_size;

    auto tensor() const { return TensorAccessor(tensor_args, address, page_bytes); }

    /// Calls `move(first page, pages)` for each batch. The last may be short.
    template <class Move>
    void for_each_batch(Move move) const {
        for (uint32_t done = 0; done < count; done += batch_pages)
            move(first + done, std::min(batch_pages, count - done));
    }
};
