// Reads or writes one page of one bank, or one page of each bank in turn, many times over. Then one barrier.
// Compile-time arguments: write (0 or 1), interleaved (0 or 1).
// Common arguments: L1 address, bytes, transactions, padding cycles a call, DRAM address, core count, then x
// and y of the core whose semaphore 0 the cores meet at. Runtime argument: this core's first bank.
#include "timed_zone.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr bool interleaved = get_compile_time_arg_val(1) != 0;

/// Each core counts itself in, and then reads the count over the NoC until it is full.
void meet(uint32_t cores, uint64_t count, uint32_t scratch) {
    noc_semaphore_inc(count, 1);
    noc_async_atomic_barrier();
    do {
        noc_async_read(count, scratch, sizeof(uint32_t));
        noc_async_read_barrier();
    } while (*reinterpret_cast<volatile uint32_t*>(scratch) < cores);
}

void kernel_main() {
    const auto address = get_common_arg_val<uint32_t>(0);
    const auto bytes = get_common_arg_val<uint32_t>(1);
    const auto transactions = get_common_arg_val<uint32_t>(2);
    const auto padding = get_common_arg_val<uint32_t>(3);
    const auto dram_address = get_common_arg_val<uint32_t>(4);
    const auto cores = get_common_arg_val<uint32_t>(5);
    uint32_t bank = get_arg_val<uint32_t>(0) % NUM_DRAM_BANKS;

    if (cores > 1) {
        meet(cores,
             get_noc_addr(get_common_arg_val<uint32_t>(6), get_common_arg_val<uint32_t>(7), get_semaphore(0)),
             address);
    }
    uint64_t page = get_noc_addr_from_bank_id<true>(bank, dram_address);
    timed(address, [&] {
        for (uint32_t i = 0; i < transactions; ++i) {
            riscv_wait(padding);
            if constexpr (interleaved) {
                page = get_noc_addr_from_bank_id<true>(bank, dram_address);
                bank = (bank + 1) % NUM_DRAM_BANKS;
            }
            if constexpr (writing) {
                noc_async_write_one_packet(address + record_bytes, page, bytes);
            } else {
                noc_async_read_one_packet(page, address + record_bytes, bytes);
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
