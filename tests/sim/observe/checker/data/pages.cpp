#include "cases.hpp"

FORCE_INLINE void fill(uint32_t pages) {
    for (uint32_t i = 0; i < pages; ++i) {
        cb_reserve_back(three_pages, 1);
        noc_async_read(input(i), get_write_ptr(three_pages), page);
        noc_async_read_barrier();
        cb_push_back(three_pages, 1);
    }
}

CASE(consumer_takes_the_write_pointer) {
    if (me == reader0) fill(2);
    for (uint32_t i = 0; me == writer0 && i < 2; ++i) {
        cb_wait_front(three_pages, 1);
        const uint32_t source = fixed ? get_read_ptr(three_pages) : get_write_ptr(three_pages);
        noc_async_write(source, output(i), page);  // here
        noc_async_write_barrier();
        cb_pop_front(three_pages, 1);  // other
    }
}

CASE(producer_takes_the_read_pointer) {
    for (uint32_t i = 0; me == reader0 && i < 2; ++i) {
        cb_reserve_back(three_pages, 1);
        *words(fixed ? get_write_ptr(three_pages) : get_read_ptr(three_pages)) = i;  // here
        cb_push_back(three_pages, 1);
    }
}

CASE(filled_beyond_the_reservation) {
    if (me != reader0) return;
    cb_reserve_back(three_pages, fixed ? 2 : 1);                    // other
    noc_async_read(input(), get_write_ptr(three_pages), 2 * page);  // here
    noc_async_read_barrier();
    cb_push_back(three_pages, 1);
}

CASE(loaded_after_the_pop) {
    if (me == reader0) fill(1);
    if (me != writer0) return;
    cb_wait_front(three_pages, 1);
    volatile uint32_t* const first = words(get_read_ptr(three_pages));
    if (!fixed) cb_pop_front(three_pages, 1);  // other
    *first;                                    // here
}

CASE(sent_after_the_push) {
    if (me == writer0) consume(two_pages, 2);
    for (uint32_t lap = 0; me == reader0 && lap < 2; ++lap) {
        cb_reserve_back(two_pages, 2);
        const uint32_t pages = get_write_ptr(two_pages);
        noc_async_read(input(), pages, page);
        noc_async_read_barrier();
        if (!fixed) cb_push_back(two_pages, 2);     // other
        noc_async_write(pages, output(lap), page);  // here
        if (fixed) noc_async_writes_flushed(), cb_push_back(two_pages, 2);
    }
    noc_async_write_barrier();
}

CASE(pushed_while_it_is_sent) {
    if (me == writer0) consume(two_pages, 2);
    for (uint32_t lap = 0; me == reader0 && lap < 2; ++lap) {
        cb_reserve_back(two_pages, 2);
        noc_async_read(input(), get_write_ptr(two_pages), page);
        noc_async_read_barrier();
        noc_async_write(get_write_ptr(two_pages), output(lap), page);  // other
        if (fixed) noc_async_writes_flushed();
        cb_push_back(two_pages, 2);  // here
    }
    noc_async_write_barrier();
}

CASE(another_core_fills_beyond_the_reservation) {
    if (me == reader1) {
        cb_reserve_back(three_pages, fixed ? 2 : 1);  // other
        signal(0, 0);
        noc_semaphore_wait(semaphore(0), 1);
        cb_push_back(three_pages, 1);
    }
    if (me != reader0) return;
    noc_semaphore_wait(semaphore(0), 1);
    noc_async_write(scratch(), on(1, get_write_ptr(three_pages)), 2 * page);  // here
    signal(1, 0);
}

CASE(another_core_reads_after_the_pop) {
    if (me == reader0) {
        fill(1);
        cb_wait_front(three_pages, 1);
        if (!fixed) cb_pop_front(three_pages, 1);  // other
        signal(1, 0);
    }
    if (me != reader1) return;
    noc_semaphore_wait(semaphore(0), 1);
    noc_async_read(on(0, get_read_ptr(three_pages)), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(popped_and_never_read) {
    if (me == reader0) fill(2);
    if (me != writer0) return;
    cb_wait_front(three_pages, 2);
    noc_async_write(get_read_ptr(three_pages), output(), fixed ? 2 * page : page);
    noc_async_write_barrier();
    cb_pop_front(three_pages, 2);  // here
}

CASE(consumer_changes_its_page_in_place) {
    if (me == reader0) fill(6);
    for (uint32_t i = 0; me == writer0 && i < 6; ++i) {
        cb_wait_front(three_pages, 1);
        put(get_read_ptr(three_pages), i);
        cb_pop_front(three_pages, 1);
    }
}

CASE(producer_looks_at_what_it_pushed) {
    if (me != reader0) return;
    volatile uint32_t* const first = words(get_write_ptr(three_pages));
    fill(1);
    ASSERT(first[1] == 1);
}

CASE(scratch_that_is_pushed_once) {
    if (me != reader0) return;
    const uint32_t own = get_write_ptr(two_pages);
    produce(two_pages, 1);
    *words(own) = 1;
}

CASE(shard_filled_by_both_riscs_and_pushed_by_one) {
    if (me == reader0) produce(over_shard, 2);
    if (me == writer0) *words(get_write_ptr(over_shard)) = 1;
}

CASE(pointer_set_by_the_kernel) {
    if (me != reader0) return;
    const uint32_t start = get_write_ptr(three_pages);
    for (uint32_t i = 0; i < 3; ++i) {
        get_local_cb_interface(three_pages).fifo_wr_ptr = start;
        fill(1);
    }
}
