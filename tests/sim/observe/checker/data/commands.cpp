#include "cases.hpp"

CASE(one_packet_that_is_two) {
    if (me != reader0) return;
    constexpr uint32_t free_memory = 0x80000;
    const uint32_t bytes = NOC_MAX_BURST_SIZE + (fixed ? 0 : 64);
    noc_async_read_one_packet(on(1, free_memory), free_memory, bytes);  // here
    noc_async_read_barrier();
    *words(free_memory);
}

CASE(no_bytes) {
    if (me != reader0) return;
    noc_async_read(input(), scratch(), fixed ? page : 0);  // here
    noc_async_read_barrier();
}

CASE(transaction_id_of_five_bits) {
    if (me == reader0) noc_async_read_set_trid(fixed ? 15 : 16);  // here
}

CASE(unicast_on_a_multicast_vc) {
    if (me != writer0) return;
    noc_async_write(scratch(), output(), page, noc_index, fixed ? 3 : 4);  // here
    noc_async_write_barrier();
}

CASE(vc_of_four_bits) {
    if (me != writer0) return;
    noc_async_write(scratch(), output(), page, noc_index, fixed ? 1 : 9);  // here
    noc_async_write_barrier();
}

CASE(loopback_to_the_sender_alone) {
    if (me != reader0) return;
    const uint64_t cores = across(0, fixed, scratch(page));
    noc_async_write_multicast_loopback_src(scratch(), cores, page, 1 + fixed);  // here
    noc_async_write_barrier();
}

CASE(unicast_to_a_rectangle) {
    if (me != reader0) return;
    noc_async_read(fixed ? on(2, scratch()) : across(1, 2, scratch()), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(move_onto_itself) {
    if (me != reader0) return;
    noc_async_read(on(0, scratch()), scratch(fixed ? 2 * page : page), 2 * page);  // here
    noc_async_read_barrier();
}

CASE(more_reads_than_an_id_counts) {
    if (me != reader0) return;
    noc_async_read_set_trid(1);
    for (uint32_t i = 0; i < 256; ++i) {
        while (fixed && NOC_STATUS_READ_REG(noc_index, NIU_MST_REQS_OUTSTANDING_ID(1)) > 254) {
        }
        noc_async_read(on(1, scratch()), scratch(16 * i), 16);  // here
    }
    noc_async_read_barrier_with_trid(1);  // other
}

CASE(multicast_under_an_awaited_id) {
    if (me != reader0) return;
    noc_async_write_set_trid(2);
    noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2);  // here
    noc_async_write_barrier();
    if (fixed) reset_noc_trid_barrier_counter();
    noc_async_write_barrier_with_trid(2);  // other
    noc_async_write_set_trid(0);
}

CASE(id_left_set_for_writes) {
    if (me != writer0) return;
    noc_async_write_one_packet_with_trid(scratch(), output(), page, 3);  // here
    noc_async_write_barrier_with_trid(3);
    if (fixed) noc_async_write_set_trid(0);
}

CASE(inline_write_to_l1) {
    if (me != writer0) return;
    if (fixed) noc_inline_dw_write<InlineWriteDst::L1>(on(1, get_semaphore(0)), 1);
    if (!fixed) noc_inline_dw_write<InlineWriteDst::REG>(on(1, get_semaphore(0)), 1);  // here
    noc_async_write_barrier();
}

CASE(cached_word_loaded_again) {
    if (me != reader0) return;
    set_l1_data_cache<true>();
    *words(scratch());
    noc_async_read(input(1), scratch(), page);
    while (!ncrisc_noc_reads_flushed(noc_index)) {
    }
    if (fixed) invalidate_l1_cache();
    *words(scratch());  // here
    set_l1_data_cache<false>();
}

CASE(page_before_the_first) {
    if (me != reader0) return;
    noc_async_read(output(fixed ? 0 : -1), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(dram_buffer_sought_in_l1) {
    if (me != reader0) return;
    const uint64_t source = fixed ? input() : on(1, get_common_arg_val<uint32_t>(0));
    noc_async_read(source, scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(barrier_written_by_hand) {
    if (me != reader0) return;
    noc_async_read(input(), scratch(), page);
    while (NOC_STATUS_READ_REG(noc_index, NIU_MST_RD_RESP_RECEIVED) != 1) {
    }
    ASSERT(words(scratch())[1] == 1);
}
