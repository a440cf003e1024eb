#include "cases.hpp"

CASE(published_before_landed) {
    if (me == writer0) {
        cb_wait_front(two_pages, 1);
        *words(get_read_ptr(two_pages));
        cb_pop_front(two_pages, 1);
    }
    if (me != reader0) return;
    cb_reserve_back(two_pages, 1);
    noc_async_read(input(), get_write_ptr(two_pages), page);  // other
    dawdle();
    if (fixed) noc_async_read_barrier();
    cb_push_back(two_pages, 1);  // here
}

CASE(loaded_before_landed) {
    if (me != reader0) return;
    noc_async_read(input(), scratch(), page);  // other
    dawdle();
    if (fixed) noc_async_read_barrier();
    words(scratch())[3];  // here
    noc_async_read_barrier();
}

CASE(wrong_kind_of_barrier) {
    if (me != reader0) return;
    noc_async_read(input(), scratch(), page);  // other
    fixed ? noc_async_read_barrier() : noc_async_write_barrier();
    noc_async_write(scratch(), output(), page);  // here
    noc_async_full_barrier();
}

CASE(barrier_for_another_id) {
    if (me != reader0) return;
    noc_async_read_set_trid(1);
    noc_async_read(input(0), scratch(), page);
    noc_async_read_set_trid(2);
    noc_async_read(input(1), scratch(page), page);  // other
    noc_async_read_barrier_with_trid(1);
    *words(scratch(fixed ? 0 : page));  // here
    noc_async_read_barrier_with_trid(2);
}

CASE(barrier_that_does_not_count_the_read) {
    if (me != reader0) return;
    noc_async_read_one_packet_set_state(input(), page);
    noc_async_read_one_packet_with_state<false>(input(), scratch());  // other
    if (fixed) noc_async_read_inc_num_issued(1);
    noc_async_read_barrier();
    *words(scratch());  // here
}

CASE(race_after_a_long_computation) {
    if (me == reader0) {
        for (uint32_t i = 0; i < 50'000; ++i) words(scratch())[i * 17 % 1024] = i;
        dawdle();
        noc_async_write(scratch(), output(), page);  // other
        if (fixed) noc_async_writes_flushed();
        *words(scratch()) = 1;  // here
        noc_async_write_barrier();
    }
}

CASE(source_stored_to) {
    if (me != writer0) return;
    noc_async_write(scratch(), output(), page);  // other
    dawdle();
    if (fixed) noc_async_writes_flushed();
    words(scratch())[15] = 1;  // here
    noc_async_write_barrier();
}

CASE(source_popped) {
    if (me == reader0) produce(two_pages, 1);
    if (me != writer0) return;
    cb_wait_front(two_pages, 1);
    noc_async_write(get_read_ptr(two_pages), output(), page);  // other
    if (fixed) noc_async_writes_flushed();
    cb_pop_front(two_pages, 1);  // here
    noc_async_write_barrier();
}

CASE(posted_source_refilled) {
    if (me != writer0) return;
    noc_async_write_one_packet<true, true>(scratch(), output(), page);  // other
    fixed ? noc_async_posted_writes_flushed() : noc_async_write_barrier();
    noc_async_read(input(), scratch(), page);  // here
    noc_async_full_barrier();
}

CASE(exit_with_write_in_flight) {
    if (me != writer0) return;
    noc_async_write(scratch(), output(), page);  // here
    dawdle();
    if (fixed) noc_async_writes_flushed();
}

CASE(exit_with_read_in_flight) {
    if (me != reader0) return;
    noc_async_read(input(), scratch(), page);  // here
    if (fixed) noc_async_read_barrier();
}

CASE(exit_with_atomic_in_flight) {
    if (me != reader0) return;
    noc_semaphore_inc(on(1, get_semaphore(0)), 1);  // here
    fixed ? noc_async_atomic_barrier() : noc_async_write_barrier();
}

CASE(signal_on_another_vc) {
    if (me == reader0) {
        noc_async_write(scratch(), on(1, scratch()), page);  // other
        noc_async_writes_flushed();
        noc_semaphore_inc(on(1, get_semaphore(0)), 1, noc_index, fixed ? 1 : 2);  // here
        noc_async_full_barrier();
    }
    if (me != reader1) return;
    noc_semaphore_wait(semaphore(0), 1);
    *words(scratch());
}

CASE(unicast_signal_after_multicast) {
    if (me == reader0) {
        noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2);  // other
        if (fixed) noc_async_write_barrier();
        noc_semaphore_inc(on(2, get_semaphore(0)), 1);  // here
        noc_async_full_barrier();
    }
    if (me != reader2) return;
    noc_semaphore_wait(semaphore(0), 1);
    dawdle();
    *words(scratch());
}

CASE(signal_before_the_data) {
    if (me == reader0) {
        if (!fixed) noc_semaphore_inc(on(1, get_semaphore(0)), 1);
        noc_async_write(scratch(), on(1, scratch()), page);  // either
        if (fixed) noc_semaphore_inc(on(1, get_semaphore(0)), 1);
        noc_async_full_barrier();
    }
    if (me != reader1) return;
    noc_semaphore_wait(semaphore(0), 1);
    *words(scratch());  // either
}

CASE(dram_published_after_a_flush) {
    if (me == writer0) {
        noc_async_write(scratch(), output(), page);  // other
        fixed ? noc_async_write_barrier() : noc_async_writes_flushed();
        noc_semaphore_inc(on(1, get_semaphore(0)), 1);  // here
        noc_async_atomic_barrier();
    }
    if (me != reader1) return;
    noc_semaphore_wait(semaphore(0), 1);
    noc_async_read(output(), scratch(), page);
    noc_async_read_barrier();
}

CASE(dram_shared_without_a_signal) {
    if (me == writer0) {
        noc_async_write(scratch(), output(), page);  // either
        noc_async_write_barrier();
        signal(1, 0);
    }
    if (me != reader1) return;
    if (fixed) noc_semaphore_wait(semaphore(0), 1);
    noc_async_read(output(), scratch(), page);  // either
    noc_async_read_barrier();
}

CASE(slot_overwritten_without_credit) {
    for (uint32_t round = 1; round <= 2; ++round) {
        if (me == reader0) {
            if (fixed) noc_semaphore_wait_min(semaphore(1), round - 1);
            noc_async_write(scratch(), on(1, scratch()), page);  // either
            signal(1, 0);
            dawdle();
        } else if (me == reader1) {
            noc_semaphore_wait_min(semaphore(0), round);
            *words(scratch());  // either
            signal(0, 1);
        }
    }
}

CASE(page_read_beyond_the_wait) {
    for (uint32_t i = 0; me == reader0 && i < 2; ++i) {
        cb_reserve_back(two_pages, 1);
        *words(get_write_ptr(two_pages)) = i;  // other
        cb_push_back(two_pages, 1);
    }
    if (me != writer0) return;
    cb_wait_front(two_pages, fixed ? 2 : 1);
    dawdle();
    *words(get_read_ptr(two_pages) + page);  // here
}

CASE(two_riscs_share_a_word) {
    if (me == reader0) *words(scratch()) = 1;           // either
    if (me == writer0) *words(scratch(fixed ? 4 : 0));  // either
}

CASE(two_reads_into_one_slot) {
    if (me != reader0) return;
    noc_async_read(input(0), scratch(), page);  // other
    if (fixed) noc_async_read_barrier();
    noc_async_read(input(1), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(overlap_that_is_then_read) {
    if (me != reader0) return;
    noc_async_read(input(0), scratch(), page);  // other
    if (fixed) noc_async_read_barrier();
    noc_async_read(input(1), scratch(), page);  // here
    noc_async_read_barrier();
    *words(scratch());
}

CASE(overlap_that_is_replaced_before_it_is_read) {
    if (me != reader0) return;
    noc_async_read(input(0), scratch(), page);
    noc_async_read(input(1), scratch(), page);
    noc_async_read_barrier();
    noc_async_read(input(2), scratch(), page);
    noc_async_read_barrier();
    *words(scratch());
}

CASE(stored_word_sent_at_once) {
    if (me != writer0) return;
    const volatile uint64_t target = output();
    *words(scratch()) = 7;  // other
    if (fixed) *words(scratch());
    noc_async_write(scratch(), target, 4);  // here
    noc_async_write_barrier();
}

CASE(two_riscs_read_on_one_noc) {
    if (me > writer0) return;
    const uint8_t noc = fixed ? noc_index : 0;
    riscv_wait(me * 1000);
    noc_async_read(input(), scratch(me * page), page, noc);  // here
    noc_async_read_barrier(noc);
}

CASE(source_reused_after_an_answer) {
    // The receiver's answer shows that the data has left, with no flush.
    for (uint32_t round = 1; round <= 200; ++round) {
        if (me == reader0) {
            put(scratch(), round);
            noc_async_write(scratch(), on(1, scratch()), page);
            noc_semaphore_inc(on(1, get_semaphore(0)), 1);
            noc_semaphore_wait(semaphore(1), round);
        } else if (me == reader1) {
            noc_semaphore_wait(semaphore(0), round);
            ASSERT(*words(scratch()) == round);
            signal(0, 1);
        }
    }
}

CASE(write_then_read_on_one_vc) {
    if (me != reader0) return;
    put(scratch(), 7);
    noc_async_write(scratch(), on(1, scratch()), page);
    noc_async_write(scratch(), on(1, scratch()), page);
    noc_async_read(on(1, scratch()), scratch(page), page);
    noc_async_read_barrier();
    ASSERT(*words(scratch(page)) == 7);
}

CASE(order_through_a_third_core) {
    if (me == reader0) {
        noc_async_write(scratch(), on(1, scratch()), page);
        signal(1, 0);
    } else if (me == reader1) {
        noc_semaphore_wait(semaphore(0), 1);
        produce(two_pages, 1);
    } else if (me == writer1) {
        consume(two_pages, 1);
        signal(2, 0);
    } else if (me == reader2) {
        noc_semaphore_wait(semaphore(0), 1);
        noc_async_read(on(1, scratch()), scratch(), page);
        noc_async_read_barrier();
    }
}

CASE(plain_words_as_flags) {
    if (me == reader0) {
        *words(scratch()) = 7;
        *words(scratch(page)) = 1;
    } else if (me == writer0) {
        while (*words(scratch(page)) == 0) invalidate_l1_cache();
        noc_async_write(scratch(), on(1, scratch()), page);
        noc_inline_dw_write(on(1, scratch(page)), 1);
        noc_async_write_barrier();
    } else if (me == reader1) {
        uint32_t spins = 0;
        while (*words(scratch(page)) != 1) ++spins;
        ASSERT(*words(scratch()) == 7);
        *words(scratch(page)) = spins;
    }
}

CASE(flag_polled_between_computations) {
    if (me == reader0) {
        riscv_wait(200'000);
        noc_async_write(scratch(), on(1, scratch()), page);
        noc_inline_dw_write(on(1, scratch(page)), 1);
        noc_async_write_barrier();
    }
    if (me != reader1) return;
    while (*words(scratch(page)) == 0) {
        for (uint32_t i = 0; i < 512; ++i) words(scratch(2048))[i * 17 % 512] = i;
    }
    *words(scratch());
}

CASE(polling_a_remote_flag) {
    if (me == reader0) {
        *words(scratch(page)) = 7;
        *words(scratch()) = 1;
    }
    if (me != reader1) return;
    do {
        noc_async_read(on(0, scratch()), scratch(), 4);
        noc_async_read_barrier();
    } while (*words(scratch()) == 0);
    noc_async_read(on(0, scratch(page)), scratch(page), page);
    noc_async_read_barrier();
}

CASE(dram_updated_in_place) {
    for (uint32_t round = 0; round < 3 && me % 2 == 0; ++round) {
        noc_async_read(output(me), scratch(), page);
        noc_async_read_barrier();
        put(scratch(), *words(scratch()) + 1);
        noc_async_write(scratch(), output(me), page);
        noc_async_write_barrier();
    }
}
