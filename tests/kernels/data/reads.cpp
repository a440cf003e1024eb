#include "bench.hpp"

const uint32_t source = address_of(dram_source);
constexpr uint32_t banks = NUM_DRAM_BANKS;

uint64_t page(uint32_t id) { return accessor<dram_source>().get_noc_addr(id); }
uint32_t landed_reads() { return NOC_STATUS_READ_REG(noc_index, NIU_MST_RD_RESP_RECEIVED); }

void check_plain_reads() {
    const uint32_t whole = fresh(long_bytes), one = fresh(), promised = fresh(),
                   zeros = counting(1, MEM_ZEROS_SIZE);
    noc_async_read(accessor<long_source>().get_noc_addr(0), whole, long_bytes);
    noc_async_read_one_packet(page(3), one, page_bytes);
    noc_async_read<page_bytes>(page(4), promised, page_bytes);
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), zeros, MEM_ZEROS_SIZE);
    ASSERT(!ncrisc_noc_reads_flushed(noc_index));
    noc_async_read_barrier();
    ASSERT(landed_reads() == 3 + (long_bytes + NOC_MAX_BURST_SIZE - 1) / NOC_MAX_BURST_SIZE);
    ASSERT(counts_from(0, whole, long_bytes) && holds_page(one, 3) && holds_page(promised, 4));
    ASSERT(words_at(zeros)[0] == 0 && words_at(zeros)[MEM_ZEROS_SIZE / 4 - 1] == 0);
}

void check_stateful_reads() {
    const uint32_t first = fresh(), second = fresh(), whole = fresh(long_bytes), uncounted = fresh();
    noc_async_read_one_packet_set_state<true>(page(2), page_bytes, 2);
    noc_async_read_one_packet_with_state(page(2), first);
    noc_async_read_one_packet_with_state<true, true>(page(2 + banks), second, 1);
    noc_async_read_set_state(page(0));
    noc_async_read_with_state(address_of(long_source), whole, long_bytes);
    noc_async_read_with_state<false>(source + page_bytes, uncounted, page_bytes);
    noc_async_read_inc_num_issued(1);
    noc_async_read_barrier();
    ASSERT(holds_page(first, 2) && holds_page(second, 2 + banks));
    ASSERT(counts_from(0, whole, long_bytes) && holds_page(uncounted, banks));
}

void check_transaction_ids() {
    const uint32_t quick = fresh(), slow = fresh(long_bytes);
    noc_async_read_one_packet_set_state(page(5), page_bytes);
    noc_async_read_set_trid(1);
    noc_async_read_one_packet_with_state_with_trid(page(5), page_bytes, quick, 1);
    noc_async_read_set_trid(2);
    noc_async_read(accessor<long_source>().get_noc_addr(0), slow, long_bytes);
    noc_async_read_barrier_with_trid(1);
    ASSERT(!ncrisc_noc_read_with_transaction_id_flushed(noc_index, 2));
    ASSERT(holds_page(quick, 5 + banks));
    noc_async_read_barrier_with_trid(2);
    ASSERT(counts_from(0, slow, long_bytes));
    reset_noc_trid_barrier_counter();
}

void check_names_of_2025() {
    const uint32_t plain = fresh(), tagged = fresh();
    const uint32_t base = noc_async_read_tile_dram_sharded_set_state<true>(source, page_bytes, 3, 1);
    noc_async_read_tile_dram_sharded_with_state(base, 0, plain);
    noc_async_read_tile_dram_sharded_set_trid(3);
    noc_async_read_tile_dram_sharded_with_state_with_trid(base, page_bytes, tagged, 3);
    noc_async_read_barrier_with_trid(3);
    ASSERT(holds_page(tagged, 3 + banks));
    noc_async_read_barrier();
    ASSERT(holds_page(plain, 3));
}

void check_registers() {
    const uint32_t slot = fresh();
    noc_async_read_one_packet_set_state(page(6), page_bytes);
    ASSERT(noc_cmd_buf_ready(noc_index, read_cmd_buf));
    NOC_CMD_BUF_WRITE_REG(noc_index, read_cmd_buf, NOC_TARG_ADDR_LO, page(6));
    NOC_CMD_BUF_WRITE_REG(noc_index, read_cmd_buf, NOC_RET_ADDR_LO, slot);
    NOC_CMD_BUF_WRITE_REG(noc_index, read_cmd_buf, NOC_CMD_CTRL, NOC_CTRL_SEND_REQ);
    noc_reads_num_issued[noc_index] += 1;
    while (!ncrisc_noc_reads_flushed(noc_index)) {
    }
    ASSERT(holds_page(slot, 6));
}

void kernel_main() {
    check_plain_reads();
    check_stateful_reads();
    check_transaction_ids();
    check_names_of_2025();
    check_registers();
    DPRINT("done\n");
}
