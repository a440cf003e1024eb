// Multicasts to one rectangle many times over, then takes one barrier.
// Compile-time arguments: linked (0 or 1), loopback (0 or 1).
// Common arguments: address, bytes, transactions, padding cycles a call, receivers, then x and y of both
// corners.
#include "timed_zone.hpp"

constexpr bool linked = get_compile_time_arg_val(0) != 0;
constexpr bool loopback = get_compile_time_arg_val(1) != 0;

void kernel_main() {
    const auto address = get_common_arg_val<uint32_t>(0);
    const auto bytes = get_common_arg_val<uint32_t>(1);
    const auto transactions = get_common_arg_val<uint32_t>(2);
    const auto padding = get_common_arg_val<uint32_t>(3);
    const auto receivers = get_common_arg_val<uint32_t>(4);
    const uint64_t rectangle = get_noc_multicast_addr(
        get_common_arg_val<uint32_t>(5), get_common_arg_val<uint32_t>(6), get_common_arg_val<uint32_t>(7),
        get_common_arg_val<uint32_t>(8), address + half_bytes);

    const auto send = [&](bool link) __attribute__((always_inline)) {
        riscv_wait(padding);
        if constexpr (loopback) {
            noc_async_write_multicast_loopback_src(address + record_bytes, rectangle, bytes, receivers, link);
        } else {
            noc_async_write_multicast(address + record_bytes, rectangle, bytes, receivers, link);
        }
    };
    timed(address, [&] {
        for (uint32_t i = 1; i < transactions; ++i) send(linked);
        send(false);
        noc_async_write_barrier();
    });
}
