#include "cases.hpp"

CASE(reserve_beyond_capacity) {
    if (me != reader0) return;
    cb_reserve_back(two_pages, fixed ? 2 : 3);  // here
}

CASE(starved_consumer) {
    if (me == reader0) {
        cb_reserve_back(three_pages, 2);
        cb_push_back(three_pages, 2);  // other
    }
    if (me == writer0) cb_wait_front(three_pages, fixed ? 2 : 3);  // here
}

CASE(starved_on_every_core) {
    if (me % 2 == 0 && fixed) produce(two_pages, 1);
    if (me % 2 == 1) cb_wait_front(two_pages, 1);  // here
}

CASE(never_popped) {
    if (me == writer0) cb_wait_front(two_pages, 2);
    if (me == writer0 && fixed) cb_pop_front(two_pages, 2);
    if (me != reader0) return;
    produce(two_pages, 2);
    cb_reserve_back(two_pages, 1);  // here
}

CASE(two_consumers) {
    if (me == reader0) {
        produce(two_pages, 1);
        cb_wait_front(two_pages, 1);
        if (fixed) noc_semaphore_wait(semaphore(0), 1);
        cb_pop_front(two_pages, 1);  // other
    }
    if (me == writer0) {
        cb_wait_front(two_pages, 1);  // here
        noc_semaphore_set(semaphore(0), 1);
    }
}

CASE(two_consumers_and_luck) {
    if (me == reader0) {
        produce(two_pages, 1);
        cb_wait_front(two_pages, 1);
        riscv_wait(10000);
        if (fixed) noc_semaphore_wait(semaphore(0), 1);
        cb_pop_front(two_pages, 1);  // other
    }
    if (me == writer0) {
        cb_wait_front(two_pages, 1);  // here
        noc_semaphore_set(semaphore(0), 1);
    }
}

CASE(two_producers_in_turn) {
    // After a whole lap, both RISCs' pointers are at the base.
    if (me == reader0) {
        produce(two_pages, fixed ? 2 : 1);
        consume(two_pages, fixed ? 2 : 1);
        noc_semaphore_set(semaphore(0), 1);
    }
    if (me == writer0) {
        noc_semaphore_wait(semaphore(0), 1);
        cb_reserve_back(two_pages, 1);
        cb_push_back(two_pages, 1);  // here
    }
}

CASE(pointer_steps_over_the_end) {
    if (me == writer0) consume(three_pages, 2);
    if (me != reader0) return;
    produce(three_pages, 2);
    cb_reserve_back(three_pages, fixed ? 1 : 2);
    cb_push_back(three_pages, fixed ? 1 : 2);  // here
}

CASE(push_without_reserve) {
    if (me == writer0) consume(two_pages, 2);
    if (me != reader0) return;
    produce(two_pages, 2);
    dawdle();
    if (fixed) cb_reserve_back(two_pages, 1);
    cb_push_back(two_pages, 1);  // here
}

CASE(pop_more_than_waited_for) {
    if (me == reader0) produce(two_pages, 1), produce(two_pages, 1);
    if (me != writer0) return;
    dawdle();
    cb_wait_front(two_pages, fixed ? 2 : 1);
    cb_pop_front(two_pages, 2);  // here
}

CASE(output_sent_before_the_wait) {
    if (me == compute0) produce(two_pages, 1);
    if (me != writer0) return;
    if (fixed) cb_wait_front(two_pages, 1);
    noc_async_write(get_read_ptr(two_pages), output(), page);
    noc_async_write_barrier();
    consume(two_pages, 1);
}

CASE(undefined_cb) {
    if (me == reader0) cb_reserve_back(fixed ? 0 : 9, 1);  // here
}

CASE(pointer_of_undefined_cb) {
    if (me == reader0) *words(get_write_ptr(fixed ? 0 : 9)) = 1;  // here
}

CASE(deadlock_between_cbs) {
    if (me == reader0) {
        if (fixed) produce(two_pages, 1);
        cb_wait_front(three_pages, 1);  // here
    }
    if (me == writer0) {
        cb_wait_front(two_pages, 1);  // other
        produce(three_pages, 1);
    }
}

CASE(chain_of_waits) {
    if (me == reader0) {
        produce(two_pages, 1);
        noc_semaphore_wait(semaphore(0), fixed ? 0 : 1);  // here
        produce(two_pages, 1);
    }
    if (me == writer0) cb_wait_front(two_pages, 2);
}

CASE(transfer_overruns_cb) {
    if (me != reader0) return;
    noc_async_read(input(), get_write_ptr(tiny), fixed ? 16 : 128);  // here
    noc_async_read_barrier();
}

CASE(transfer_lands_in_next_cb) {
    if (me != reader0) return;
    noc_async_read(input(), get_write_ptr(two_pages) + (fixed ? 1 : 2) * page, page);  // here
    noc_async_read_barrier();
}

CASE(stores_run_into_next_cb) {
    if (me != reader0) return;
    *words(get_write_ptr(three_pages)) = 1;
    for (uint32_t i = 0; i < (fixed ? 32 : 33); ++i) words(get_write_ptr(two_pages))[i] = i;  // here
}

CASE(write_overruns_remote_cb) {
    if (me != reader0) return;
    noc_async_write(scratch(), on(1, get_write_ptr(two_pages) + page), fixed ? page : 2 * page);  // here
    noc_async_write_barrier();
}

CASE(scratch_cb_and_unwritten_pages) {
    if (me == reader0) {
        noc_async_read(input(), scratch(), page);
        noc_async_read_barrier();
        ASSERT(words(scratch())[1] == 1);
        for (int i = 0; i < 4; ++i) produce(two_pages, 1);
    }
    // The last page stays unpopped.
    if (me == writer0) consume(two_pages, 2), consume(two_pages, 1);
}

CASE(cb_over_a_shard) {
    if (me == reader0) cb_push_back(over_shard, 2);
    if (me == writer0) consume(over_shard, 2);
    if (me != writer1) return;
    noc_async_write(get_read_ptr(over_shard), output(), page);
    noc_async_writes_flushed();
    cb_pop_front(over_shard, 1);
}

CASE(own_consumer_with_uneven_steps) {
    for (uint32_t lap = 0; me == reader0 && lap < 6; ++lap) {
        produce(three_pages, 1 + lap % 2);
        produce(three_pages, 2 - lap % 2);
        cb_wait_front(three_pages, 1);
        cb_wait_front(three_pages, 3);
        cb_pop_front(three_pages, 3);
    }
}

CASE(polling_a_cb) {
    for (uint32_t i = 0; i < 8; ++i) {
        if (me == reader0) {
            while (!cb_pages_reservable_at_back(two_pages, 1)) {
            }
            *words(get_write_ptr(two_pages)) = i;
            cb_push_back(two_pages, 1);
        } else if (me == writer0) {
            while (!cb_pages_available_at_front(two_pages, 1)) {
            }
            ASSERT(*words(get_read_ptr(two_pages)) == i);
            cb_pop_front(two_pages, 1);
        }
    }
}

CASE(neighbouring_cbs_filled_by_one_loop) {
    if (me != reader0) return;
    const uint32_t volatile bases[] = {get_write_ptr(two_pages), get_write_ptr(three_pages)};
    for (const uint32_t base : bases) memset(reinterpret_cast<void*>(base), 1, 2 * page);
    memcpy(reinterpret_cast<void*>(bases[1]), reinterpret_cast<void*>(bases[0]), 2 * page - fixed);
}
