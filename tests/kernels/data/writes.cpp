#include "bench.hpp"

uint64_t page(uint32_t id) { return accessor<l1_target>().get_noc_addr(id); }
uint32_t counter(uint32_t index) { return NOC_STATUS_READ_REG(noc_index, index); }

void check_plain_writes() {
    const uint64_t whole = accessor<long_target>().get_noc_addr(0);
    const uint32_t first = counting(1000, long_bytes), second = counting(2000), third = counting(3000);
    noc_async_write(first, whole, long_bytes);
    noc_async_write_one_packet(second, page(1), page_bytes);
    noc_async_write<page_bytes>(third, page(2), page_bytes, noc_index, 3);
    const uint32_t packets = 2 + (long_bytes + NOC_MAX_BURST_SIZE - 1) / NOC_MAX_BURST_SIZE;
    noc_async_writes_flushed();
    ASSERT(counter(NIU_MST_WR_ACK_RECEIVED) < packets && counter(NIU_MST_NONPOSTED_WR_REQ_SENT) == packets);
    *words_at(third) = 0;
    noc_async_write_barrier();
    ASSERT(counter(NIU_MST_WR_ACK_RECEIVED) == packets);
    ASSERT(arrived(1000, whole, long_bytes) && arrived(2000, page(1)) && arrived(3000, page(2)));
}

void check_stateful_writes() {
    noc_async_write_one_packet_set_state(page(3), page_bytes);
    noc_async_write_one_packet_with_state(counting(4000), page(3));
    noc_async_write_one_packet_with_state(counting(5000), page(3 + NUM_L1_BANKS));
    noc_async_full_barrier();
    ASSERT(arrived(4000, page(3)) && arrived(5000, page(3 + NUM_L1_BANKS)));
}

/// A read that follows a write on its VC sees it.
void check_posted_writes() {
    const uint32_t acks = counter(NIU_MST_WR_ACK_RECEIVED);
    noc_async_write<NOC_MAX_BURST_SIZE + 1, true, true>(counting(6000), page(4), page_bytes);
    noc_async_write_one_packet_set_state<true>(page(5), page_bytes);
    noc_async_write_one_packet_with_state<true>(counting(7000), page(5));
    noc_async_posted_writes_flushed();
    ASSERT(counter(NIU_MST_POSTED_WR_REQ_SENT) == 2);
    ASSERT(arrived(6000, page(4)) && arrived(7000, page(5)));
    ASSERT(counter(NIU_MST_WR_ACK_RECEIVED) == acks);
}

void check_transaction_ids() {
    noc_async_write_one_packet_with_trid(counting(8000), page(6), page_bytes, 1);
    ASSERT(counter(NIU_MST_REQS_OUTSTANDING_ID(1)) == 1 && counter(NIU_MST_REQS_OUTSTANDING_ID(2)) == 0);
    noc_async_write_barrier_with_trid(1);
    ASSERT(ncrisc_noc_nonposted_writes_flushed(noc_index) && arrived(8000, page(6)));

    noc_async_write_one_packet_with_trid_set_state(page(7));
    noc_async_write_one_packet_with_trid_with_state(counting(9000), page(7), page_bytes, 2);
    noc_async_write_flushed_with_trid(2);
    ASSERT(counter(NIU_MST_WRITE_REQS_OUTGOING_ID(2)) == 0 && counter(NIU_MST_REQS_OUTSTANDING_ID(2)) == 1);
    noc_async_write_barrier_with_trid(2);
    ASSERT(arrived(9000, page(7)));

    noc_async_write_set_trid(3);
    noc_async_write(counting(0), page(8), page_bytes);
    ASSERT(counter(NIU_MST_REQS_OUTSTANDING_ID(3)) == 1);
    noc_async_write_barrier();
    noc_async_write_set_trid();
}

void check_inline_writes() {
    noc_inline_dw_write(page(9), 41);
    noc_inline_dw_write<InlineWriteDst::L1>(page(9) + 4, 42);
    noc_inline_dw_write<InlineWriteDst::L1, true>(page(9) + 8, 43);
    noc_async_full_barrier();
    ASSERT(arrived(41, page(9), 12));
}

void kernel_main() {
    check_plain_writes();
    check_stateful_writes();
    check_posted_writes();
    check_transaction_ids();
    check_inline_writes();
    DPRINT("done\n");
}
