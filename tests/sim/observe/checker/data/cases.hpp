#pragma once

// A file of cases is compiled once, and the first argument picks a case by its line. In a case, the comment
// "here" marks the line that the finding must name, and "other" the other party's.

#include "api/dataflow/dataflow_api.h"

enum Risc : uint32_t { reader0, writer0, reader1, writer1, reader2, writer2, compute0 };
enum Cb : uint32_t { two_pages, three_pages, tiny, scratch_cb, over_shard };
constexpr uint32_t page = 64;

inline void (*chosen)(uint32_t me, bool fixed);

struct Case {
    Case(uint32_t line, decltype(chosen) body) {
        if (line == get_arg_val<uint32_t>(0)) chosen = body;
    }
};

#define CASE(name)                          \
    void name(uint32_t, bool);              \
    const Case name##_case(__LINE__, name); \
    void name(uint32_t me, [[maybe_unused]] bool fixed)

void kernel_main() { chosen(get_arg_val<uint32_t>(2), get_arg_val<uint32_t>(1) != 0); }

FORCE_INLINE uint64_t dram_page(uint32_t buffer, uint32_t id) {
    return InterleavedAddrGen<true>{get_common_arg_val<uint32_t>(buffer), page}.get_noc_addr(id);
}
FORCE_INLINE uint64_t input(uint32_t id = 0) { return dram_page(0, id); }
FORCE_INLINE uint64_t output(uint32_t id = 0) { return dram_page(1, id); }
FORCE_INLINE uint32_t shard() { return get_common_arg_val<uint32_t>(2); }
FORCE_INLINE uint32_t scratch(uint32_t offset = 0) { return get_write_ptr(scratch_cb) + offset; }

FORCE_INLINE uint32_t x_of(uint32_t core) { return get_common_arg_val<uint32_t>(3) + core; }
FORCE_INLINE uint32_t row() { return get_common_arg_val<uint32_t>(4); }
FORCE_INLINE uint64_t on(uint32_t core, uint32_t address) { return get_noc_addr(x_of(core), row(), address); }
FORCE_INLINE uint64_t across(uint32_t first, uint32_t last, uint32_t address) {
    return get_noc_multicast_addr(x_of(first), row(), x_of(last), row(), address);
}

FORCE_INLINE volatile uint32_t* words(uint32_t address) {
    return reinterpret_cast<volatile uint32_t*>(address);
}
FORCE_INLINE volatile uint32_t* semaphore(uint32_t id) { return words(get_semaphore(id)); }

/// The load shows that the store has reached L1, so that a transfer may follow.
FORCE_INLINE void put(uint32_t address, uint32_t value) {
    *words(address) = value;
    *words(address);
}

FORCE_INLINE void signal(uint32_t core, uint32_t id) {
    noc_semaphore_inc(on(core, get_semaphore(id)), 1);
    noc_async_atomic_barrier();
}

FORCE_INLINE void produce(uint32_t cb, uint32_t pages) {
    cb_reserve_back(cb, pages);
    cb_push_back(cb, pages);
}

FORCE_INLINE void consume(uint32_t cb, uint32_t pages) {
    cb_wait_front(cb, pages);
    cb_pop_front(cb, pages);
}

/// Long enough for any transfer to end, which makes a race one that this run wins.
FORCE_INLINE void dawdle() { riscv_wait(2000); }
