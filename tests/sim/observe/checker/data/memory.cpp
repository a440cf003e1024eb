#include "cases.hpp"

CASE(misaligned_transfer) {
    if (me != reader0) return;
    noc_async_read(input() + 32, scratch(fixed ? 32 : 0), 32);  // here
    noc_async_read_barrier();
}

CASE(misaligned_write_to_l1) {
    if (me != reader0) return;
    noc_async_write(scratch(4), on(1, scratch(fixed ? 20 : 8)), 3);  // here
    noc_async_write_barrier();
}

CASE(misaligned_store) {
    if (me == reader0) *words(scratch(fixed ? 4 : 2)) = 1;  // here
}

CASE(misaligned_load) {
    if (me == reader0) *reinterpret_cast<volatile uint16_t*>(scratch(fixed ? 2 : 1));  // here
}

CASE(page_past_the_last) {
    if (me != reader0) return;
    noc_async_read(input(fixed ? 9 : 10), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(page_in_the_next_buffer) {
    if (me != writer0) return;
    noc_async_write(scratch(), input(fixed ? 0 : 16), page);  // here
    noc_async_write_barrier();
}

CASE(shard_on_a_core_without_one) {
    if (me != reader0) return;
    noc_async_read(on(fixed ? 2 : 3, shard()), scratch(), page);  // here
    noc_async_read_barrier();
}

CASE(null_pointer_store) {
    if (me == reader0) *words(fixed ? scratch() : get_arg_val<uint32_t>(1)) = 1;  // here
}

CASE(argument_out_of_range) {
    if (me == reader0) *words(scratch()) = get_arg_val<uint32_t>(fixed ? 2 : 3);  // here
}

CASE(argument_array_out_of_range) {
    if (me == reader0) words(get_common_arg_addr(0))[fixed ? 4 : 5];  // here
}

CASE(stack_overflow) {
    const auto keeps_a_large_array = []() __attribute__((noinline)) {  // here
        volatile uint8_t array[16 * 1024];
        array[0] = 1;
    };
    if (me == reader0 && !fixed) keeps_a_large_array();
}

CASE(coordinate_off_the_grid) {
    if (me != reader0) return;
    noc_async_write(scratch(), get_noc_addr(fixed ? x_of(1) : 40, row(), scratch()), page);  // here
    noc_async_write_barrier();
}

CASE(core_fused_off) {
    if (me != reader0) return;
    noc_async_write(scratch(), get_noc_addr(fixed ? 14 : 16, row(), scratch()), page);  // here
    noc_async_write_barrier();
}

CASE(past_the_end_of_l1) {
    if (me != reader0) return;
    noc_async_read(on(3, MEM_L1_SIZE - page), scratch(), fixed ? page : 2 * page);  // here
    noc_async_read_barrier();
}

CASE(past_the_end_of_a_bank) {
    if (me != reader0) return;
    const uint64_t address = get_noc_addr_from_bank_id<true>(0, fixed ? 0x1000000 : 0xFFFFFFC0);
    noc_async_read(address, scratch(), 2 * page);  // here
    noc_async_read_barrier();
}

CASE(store_to_nowhere) {
    if (me == reader0) *words(fixed ? MEM_L1_SIZE / 2 : MEM_L1_SIZE) = 1;  // here
}

CASE(illegal_instruction) {
    if (me == reader0 && !fixed) asm volatile(".insn r 0x7B, 0, 0, x0, x0, x0");  // here
}

CASE(trap) {
    if (me == reader0 && !fixed) __builtin_trap();  // here
}

CASE(wild_jump) {
    if (me == reader0 && !fixed) reinterpret_cast<void (*)()>(scratch())();  // here
}

CASE(failed_assert) {
    ASSERT(me != reader0 || fixed);  // here
}

CASE(endless_loop) {
    // NOLINTNEXTLINE(bugprone-infinite-loop): it is the fault to be found.
    for (uint32_t turns = 0; me == reader0 && !fixed; ++turns) *words(scratch()) = turns;  // here
}

CASE(flag_never_set) {
    if (me == writer0 && fixed) *words(scratch()) = 1;
    while (me == reader0 && *words(scratch()) == 0) invalidate_l1_cache();  // here
}

CASE(flag_never_set_while_counting) {
    if (me == writer0 && fixed) *words(scratch()) = 1;
    volatile uint32_t spins = 0;
    while (me == reader0 && *words(scratch()) == 0) spins = spins + 1;  // here
}

CASE(flag_never_set_with_a_back_off) {
    if (me == writer0 && fixed) *words(scratch()) = 1;
    while (me == reader0 && *words(scratch()) == 0) {  // here
        for (uint32_t i = 0; i < 100; ++i) asm volatile("nop");
    }
}

CASE(long_computation) {
    uint32_t hash = 1;
    for (uint32_t i = 0; me == reader0 && i < 1'000'000; ++i) hash = hash * 31 + i;
    if (me == reader0) noc_semaphore_set(semaphore(0), hash | 1);
    if (me == writer0) noc_semaphore_wait_min(semaphore(0), 1);
}

CASE(zeros_and_free_memory) {
    if (me != reader0) return;
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), 0x80000, MEM_ZEROS_SIZE);
    noc_async_read_barrier();
    noc_async_write(0x80000, on(1, 0x80000), 100);
    noc_async_write_barrier();
}
