// Multicasts to one rectangle many times over, then takes one barrier.
// Compile-time arguments: linked, loopback. Common arguments: x and y of both corners. Runtime argument:
// receivers.
#include "benchmark.hpp"

constexpr bool linked = get_compile_time_arg_val(0) != 0;
constexpr bool loopback = get_compile_time_arg_val(1) != 0;

void kernel_main() {
    Benchmark run;
    const auto receivers = get_arg_val<uint32_t>(0);
    const uint64_t rectangle =
        get_noc_multicast_addr(Benchmark::argument(0), Benchmark::argument(1), Benchmark::argument(2),
                               Benchmark::argument(3), run.remote);

    run.timed_as_if_constant([&](uint32_t bytes, uint32_t transactions) INLINED {
        const auto send = [&](bool link) INLINED {
            if constexpr (loopback) {
                noc_async_write_multicast_loopback_src(run.local, rectangle, bytes, receivers, link);
            } else {
                noc_async_write_multicast(run.local, rectangle, bytes, receivers, link);
            }
        };
        for (uint32_t i = 1; i < transactions; ++i) send(linked);
        send(false);
        noc_async_write_barrier();
    });
}
