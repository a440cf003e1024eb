// Fills this core's shard of a tensor from the same pages of another tensor, which may have any layout. A CB
// lies over the shard, so that a compute kernel could take it as it is.
#include "api/dataflow/dataflow_buffer.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"
#include "experimental/kernel_args.h"

void kernel_main() {
    const auto input = TensorAccessor(tensor::input);
    const auto output = TensorAccessor(tensor::output);
    const uint32_t shard_pages = output.dspec().shard_volume();
    const Noc noc;
    DataflowBuffer shard(dfb::shard);

    shard.reserve_back(shard_pages);
    for (const auto& page : output.shard_pages(get_arg(args::shard))) {
        noc.async_read(input, page, shard.get_entry_size(), {.page_id = page.page_id()}, {});
    }
    noc.async_read_barrier();
    shard.push_back(shard_pages);
}
