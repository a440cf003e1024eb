// Loops in the style of tt-metal's data-movement tests, each in a zone. The NIU keeps up with calls this
// small.
#include "bench.hpp"

#define TIME_CALLS(name, call)                       \
    {                                                \
        DeviceZoneScopedN(name);                     \
        for (uint32_t i = 0; i < calls; ++i) (call); \
    }                                                \
    noc_async_full_barrier()

void kernel_main() {
    constexpr uint32_t bytes = 128;
    const uint32_t calls = get_arg_val<uint32_t>(0);
    const uint32_t local = fresh(calls * bytes);
    const uint64_t l1 = accessor<l1_target>().get_noc_addr(0);
    const uint64_t bank = accessor<long_target>().get_noc_addr(0);
    const auto pages = TensorAccessor(TensorAccessorArgs<2 * dram_target>(), address_of(dram_target));

    TIME_CALLS("L1 write", noc_async_write(local, l1, bytes));
    noc_async_write_one_packet_set_state(l1, bytes);
    TIME_CALLS("stateful write", noc_async_write_one_packet_with_state(local, l1));
    TIME_CALLS("bank read", noc_async_read(pages.get_noc_addr(0), local, bytes));
    TIME_CALLS("bank write", noc_async_write(local, bank, bytes));
    TIME_CALLS("interleaved read", noc_async_read(pages.get_noc_addr(i), local, bytes));
    TIME_CALLS("interleaved write", noc_async_write(local, pages.get_noc_addr(i), bytes));
}
