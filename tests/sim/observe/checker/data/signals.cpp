#include "cases.hpp"

CASE(wrong_receiver_count) {
    if (me != reader0) return;
    noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, fixed ? 2 : 3);  // here
    noc_async_writes_flushed();
}

CASE(sender_counted_without_loopback) {
    if (me != reader0) return;
    noc_async_write_multicast(scratch(), across(0, 2, scratch()), page, fixed ? 2 : 3);  // here
    noc_async_write_barrier();
}

CASE(corners_for_the_other_noc) {
    if (me != writer0) return;
    const uint64_t cores = fixed ? across(2, 1, scratch()) : across(1, 2, scratch());
    noc_async_write_multicast(scratch(), cores, page, 2);  // here
    noc_async_writes_flushed();
}

CASE(unicast_inside_a_link) {
    if (me != reader0) return;
    noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2, !fixed);  // other
    noc_async_write(scratch(), output(), page);                                      // here
    noc_async_write_barrier();
}

CASE(link_left_open) {
    if (me != reader0) return;
    noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2, true);
    noc_semaphore_set_multicast(get_semaphore(0), across(1, 2, get_semaphore(0)), 2, !fixed);  // here
    noc_async_write_barrier();
}

CASE(link_blocks_another_sender) {
    if (me == reader0) {
        noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2, !fixed);  // here
        noc_async_write_barrier();
    }
    if (me != reader1) return;
    riscv_wait(10000);
    noc_async_write_multicast(scratch(page), across(1, 2, scratch(page)), page, 1);
    noc_async_write_barrier();
}

CASE(missed_semaphore_value) {
    if (me == reader0) {
        noc_inline_dw_write(on(1, get_semaphore(0)), 1);
        dawdle();
        noc_inline_dw_write(on(1, get_semaphore(0)), 2);  // other
        noc_async_write_barrier();
    }
    if (me != reader1) return;
    fixed ? noc_semaphore_wait_min(semaphore(0), 1) : noc_semaphore_wait(semaphore(0), 1);  // here
}

CASE(count_passes_the_exact_value) {
    if (me == reader0 || me == reader2) riscv_wait(me * 500), signal(1, 0);
    if (me == reader1) noc_semaphore_wait(semaphore(0), fixed ? 2 : 1);  // here
}

CASE(reset_after_asking) {
    if (me == reader0) {
        noc_semaphore_wait(semaphore(1), 1);
        signal(1, 0);
    }
    if (me != reader1) return;
    if (fixed) noc_semaphore_set(semaphore(0), 0);
    noc_semaphore_inc(on(0, get_semaphore(1)), 1);
    if (!fixed) noc_semaphore_set(semaphore(0), 0);  // here
    noc_semaphore_wait(semaphore(0), 1);
}

CASE(too_few_signals) {
    if (me == reader0 || me == reader2) signal(1, 0);
    if (me == reader1) noc_semaphore_wait_min(semaphore(0), fixed ? 2 : 3);  // here
}

CASE(deadlock_between_cores) {
    if (me == reader0) {
        signal(1, 0);
        if (fixed) signal(1, 0);
        noc_semaphore_wait_min(semaphore(0), 2);  // here
    } else if (me == reader1) {
        signal(0, 0);
        noc_semaphore_wait_min(semaphore(0), 2);  // other
        signal(0, 0);
    }
}

CASE(multicast_semaphore_reused) {
    if (me != reader0) return;
    noc_semaphore_set(semaphore(0), 1);
    noc_semaphore_set_multicast(get_semaphore(0), across(1, 2, get_semaphore(0)), 2);  // other
    dawdle();
    if (fixed) noc_async_writes_flushed();
    noc_semaphore_set(semaphore(0), 0);  // here
    noc_async_write_barrier();
}

CASE(multicast_handshake) {
    for (uint32_t round = 0; round < 100 && me % 2 == 0; ++round) {
        if (me == reader0) {
            noc_semaphore_wait(semaphore(0), 2);
            noc_semaphore_set(semaphore(0), 0);
            put(scratch(), round);
            noc_async_write_multicast(scratch(), across(1, 2, scratch()), page, 2, true);
            *semaphore(1) = VALID;
            noc_semaphore_set_multicast(get_semaphore(1), across(1, 2, get_semaphore(1)), 2);
        } else {
            noc_semaphore_set(semaphore(1), INVALID);
            noc_semaphore_inc(on(0, get_semaphore(0)), 1);
            noc_semaphore_wait(semaphore(1), VALID);
            ASSERT(*words(scratch()) == round);
        }
    }
    noc_async_full_barrier();
}

CASE(senders_take_turns_with_loopback) {
    for (uint32_t round = 0; round < 9 && me % 2 == 0; ++round) {
        noc_semaphore_set(semaphore(1), INVALID);
        if (me / 2 == round % 3) {
            noc_semaphore_wait(semaphore(0), 2);
            noc_semaphore_set(semaphore(0), 0);
            put(scratch(page), round);
            noc_async_write_multicast_loopback_src(scratch(page), across(0, 2, scratch()), page, 3);
            noc_semaphore_set(semaphore(1), VALID);
            noc_semaphore_set_multicast_loopback_src(get_semaphore(1), across(0, 2, get_semaphore(1)), 3);
            noc_async_write_barrier();
        } else {
            noc_semaphore_inc(on(round % 3, get_semaphore(0)), 1);
        }
        noc_semaphore_wait(semaphore(1), VALID);
        ASSERT(*words(scratch()) == round);
    }
    noc_async_full_barrier();
}

CASE(gather_of_many_signals) {
    constexpr uint32_t rounds = 64;
    if (me == reader1) {
        noc_semaphore_wait(words(shard()), *words(shard() + 4) - 1 + 2 * rounds);
        for (uint32_t i = 0; i < 1024; ++i) words(scratch())[i];
    }
    for (uint32_t i = 0; (me == reader0 || me == reader2) && i < rounds; ++i) {
        noc_async_write(scratch(), on(1, scratch(i * 64 + me * 8)), 32);
        noc_semaphore_inc(on(1, shard()), 1);
    }
    noc_async_full_barrier();
}

CASE(credits_taken_while_more_come) {
    const Semaphore credits(0);
    for (uint32_t i = 0; i < 4; ++i) {
        if (me == reader0 && fixed) noc_semaphore_wait_min(semaphore(1), i);
        if (me == reader0) dawdle(), signal(1, 0);
        if (me != reader1) continue;
        credits.down(1);  // here
        signal(0, 1);
    }
}

CASE(own_semaphore_raised_by_a_store) {
    if (me == reader1 || (me == reader0 && fixed)) signal(0, 0);
    if (me == reader0 && !fixed) *semaphore(0) = *semaphore(0) + 1;  // here
}

CASE(semaphore_that_was_not_created) {
    if (me == reader0) noc_semaphore_set(semaphore(fixed ? 1 : 2), 1);  // here
}

CASE(semaphore_past_the_last) {
    if (me != reader0) return;
    noc_semaphore_inc(on(1, get_semaphore(fixed ? 1 : 16)), 1);  // here
    noc_async_atomic_barrier();
}

CASE(counter_falls_while_it_is_sent) {
    for (uint32_t n = 1; me == reader0 && n < 4; ++n) {
        *words(scratch()) = fixed ? n : 4 - n;  // here
        *words(scratch());
        noc_semaphore_set_remote(scratch(), on(1, get_semaphore(0)));  // other
    }
    noc_async_write_barrier();
}

CASE(rising_word_sent_to_another_place) {
    for (uint32_t n = 1; me == reader0 && n < 3; ++n) {
        *words(scratch()) = n;  // here
        *words(scratch());
        noc_semaphore_set_remote(scratch(), on(fixed ? 1 : n, get_semaphore(0)));  // other
    }
    noc_async_write_barrier();
}

CASE(rising_counter_overtakes_its_data) {
    for (uint32_t n = 1; me == reader0 && n < 3; ++n) {
        if (!fixed) noc_async_write(scratch(page), on(1, scratch(n * page)), page);
        *words(scratch()) = n;  // here
        *words(scratch());
        noc_semaphore_set_remote(scratch(), on(1, get_semaphore(0)));  // other
    }
    noc_async_write_barrier();
}
