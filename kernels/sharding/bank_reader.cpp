// Streams one bank's shard of a DRAM tensor into CB 0, which holds two blocks or more. Each block's reads
// carry a transaction id, so that the next block is already on its way while the kernel waits for this one.
//   runtime_args = [bank, address, blocks, pages in a block]
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t cb = 0;

void kernel_main() {
    const uint64_t shard =
        get_noc_addr_from_bank_id<true>(get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1));
    const uint32_t blocks = get_arg_val<uint32_t>(2);
    const uint32_t block_pages = get_arg_val<uint32_t>(3);
    const uint32_t page_bytes = get_local_cb_interface(cb).fifo_page_size;
    const uint32_t block_bytes = block_pages * page_bytes;
    const uint32_t buffered_blocks = get_local_cb_interface(cb).fifo_num_pages / block_pages;
    const uint32_t slots = get_write_ptr(cb);
    const auto id_of = [](uint32_t block) { return 1 + block % 2; };
    const auto publish = [&](uint32_t block) {
        noc_async_read_barrier_with_trid(id_of(block));
        cb_push_back(cb, block_pages);
    };

    noc_async_read_one_packet_set_state(shard, page_bytes);
    for (uint32_t block = 0; block < blocks; ++block) {
        // The block before this one is reserved and not yet pushed.
        cb_reserve_back(cb, block == 0 ? block_pages : 2 * block_pages);
        noc_async_read_set_trid(id_of(block));
        for (uint32_t offset = 0; offset < block_bytes; offset += page_bytes) {
            noc_async_read_one_packet_with_state_with_trid(
                shard, block * block_bytes + offset, slots + block % buffered_blocks * block_bytes + offset,
                id_of(block));
        }
        if (block > 0) publish(block - 1);
    }
    if (blocks > 0) publish(blocks - 1);
}
