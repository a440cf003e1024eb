// The objects' multicast and semaphores in both of their spellings, on a block of four cores.
#include "api/dataflow/noc_semaphore.h"
#include "bench.hpp"
#include "experimental/circular_buffer.h"
#include "experimental/core_local_mem.h"
#include "experimental/endpoints.h"
#include "experimental/noc.h"
#include "experimental/noc_semaphore.h"
#include "experimental/tensor.h"

using OldNoc = experimental::Noc;
using Words = experimental::CoreLocalMem<uint32_t>;

const OldNoc noc;
const Semaphore<> ready(0), sent(1), looped(2), relayed(3);
const experimental::Semaphore<> counted(4), seven(5);

void lead(const Block& b, uint32_t slot) {
    ready.wait(3);
    const experimental::CircularBuffer cb(small_cb);
    noc.async_write_multicast(
        Words(counting(100)), cb, page_bytes, 3, {},
        {.noc_x_start = b.start_x, .noc_y_start = b.start_y, .noc_x_end = b.end_x, .noc_y_end = b.end_y},
        true);
    sent.set(VALID);
    sent.set_multicast(noc, b.start_x, b.start_y, b.end_x, b.end_y, 3);
    noc.async_write_multicast<NocOptions::MCAST_INCL_SRC>(Words(counting(200)), MulticastEndpoint{},
                                                          page_bytes, 4, {},
                                                          {b.start_x, b.start_y, b.end_x, b.end_y, slot});
    noc.async_write_multicast<OldNoc::McastMode::INCLUDE_SRC>(
        Words(counting(300)), experimental::MulticastEndpoint{}, page_bytes, 4, {},
        {b.start_x, b.start_y, b.end_x, b.end_y, slot + page_bytes});
    seven.relay_multicast<NocOptions::MCAST_INCL_SRC>(noc, looped, b.start_x, b.start_y, b.end_x, b.end_y, 4);
    seven.relay_unicast(noc, relayed, b.high_x, b.high_y);
    counted.inc_multicast(noc, b.start_x, b.start_y, b.end_x, b.end_y, 5, 3);
    noc.async_write_barrier();
    noc.async_atomic_barrier();
    ready.wait_min(6);
    ready.up(3);
    ready.set_multicast<OldNoc::McastMode::EXCLUDE_SRC>(noc, b.start_x, b.start_y, b.end_x, b.end_y, 3);
    noc.async_write_barrier();
}

void follow(const Block& block) {
    ready.up(noc, block.low_x, block.low_y, 1);
    sent.wait(VALID);
    ASSERT(counts_from(100, get_write_ptr(small_cb)));
    counted.down(2);
    ASSERT(*words_at(get_semaphore(4)) == 3);
    if (block.is_last()) relayed.wait(7);
    ready.up(noc, block.low_x, block.low_y, 1);
    ready.wait(9);
    noc.async_atomic_barrier();
}

void check_older_options() {
    const auto source = accessor<dram_source>();
    const auto target = accessor<l1_target>();
    const Words tagged(fresh()), stateful(fresh());
    noc.async_read<OldNoc::TxnIdMode::ENABLED>(source, tagged, page_bytes, {.page_id = 5}, {},
                                               NOC_UNICAST_WRITE_VC, 6);
    ASSERT(!noc.is_read_trid_flushed(6));
    noc.async_read_barrier<OldNoc::BarrierMode::TXN_ID>(6);
    ASSERT(holds_page(tagged.get_address(), 5));
    noc.set_async_read_state<OldNoc::VcSelection::CUSTOM, page_bytes>(source, page_bytes, {.page_id = 7}, 1);
    noc.async_read_with_state<OldNoc::VcSelection::DEFAULT, page_bytes>(source, stateful, 0, {.page_id = 7},
                                                                        {});
    noc.async_read_barrier<OldNoc::BarrierMode::FULL>();
    ASSERT(holds_page(stateful.get_address(), 7));

    noc.async_write<OldNoc::TxnIdMode::DISABLED, OldNoc::ResponseMode::POSTED>(tagged, target, page_bytes, {},
                                                                               {.page_id = 1});
    noc.async_writes_flushed<OldNoc::ResponseMode::POSTED>();
    ASSERT(NOC_STATUS_READ_REG(noc_index, NIU_MST_POSTED_WR_REQ_SENT) == 1);
    noc.set_async_write_state<OldNoc::ResponseMode::NON_POSTED>(target, page_bytes, {.page_id = 2});
    noc.async_write_with_state<OldNoc::ResponseMode::NON_POSTED>(stateful, target, page_bytes, {},
                                                                 {.page_id = 2});
    noc.async_write(stateful, target, page_bytes, {}, {.page_id = 3}, 2);
    noc.async_write_barrier<OldNoc::BarrierMode::FULL>();
    ASSERT(holds_page(fetched(target.get_noc_addr(1)), 5) && holds_page(fetched(target.get_noc_addr(2)), 7));
    ASSERT(holds_page(fetched(target.get_noc_addr(3)), 7));
}

void kernel_main() {
    const Block block;
    const uint32_t slot = fresh(2 * page_bytes);
    block.leads ? lead(block, slot) : follow(block);
    looped.wait(7);
    ASSERT(counts_from(200, slot) && counts_from(300, slot + page_bytes));
    if (block.leads) check_older_options();
    DPRINT("done\n");
}
