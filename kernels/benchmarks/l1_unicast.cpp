// Reads from or writes to each of a list of cores many times over, then takes one barrier.
// Compile-time arguments: write, stateful. Common arguments: the number of cores, then each one's x and y.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr bool stateful = get_compile_time_arg_val(1) != 0;

using Place = noc_traits_t<UnicastEndpoint>::src_args_type;

FORCE_INLINE void repeat(Place remote, Place local, uint32_t bytes, uint32_t transactions) {
    constexpr Noc noc;
    constexpr UnicastEndpoint l1;
    if constexpr (stateful && writing) noc.set_async_write_state(l1, bytes, remote);
    if constexpr (stateful && !writing) noc.set_async_read_state(l1, bytes, remote);
    for (uint32_t i = 0; i < transactions; ++i) {
        if constexpr (stateful && writing) noc.async_write_with_state(l1, l1, bytes, local, remote);
        if constexpr (stateful && !writing) noc.async_read_with_state(l1, l1, bytes, remote, local);
        if constexpr (!stateful && writing) noc.async_write(l1, l1, bytes, local, remote);
        if constexpr (!stateful && !writing) noc.async_read(l1, l1, bytes, remote, local);
    }
}

void kernel_main() {
    Benchmark run;
    const auto cores = static_cast<int>(Benchmark::argument(0));
    const auto place_of = [&](int core) INLINED {
        return Place{Benchmark::argument(1 + 2 * core), Benchmark::argument(2 + 2 * core), run.remote};
    };
    const Place local{.addr = run.local};
    const auto barrier = []() INLINED { writing ? noc_async_write_barrier() : noc_async_read_barrier(); };

    // The measured kernels look up a lone core before the zone, and each of several within it.
    if (cores == 1) {
        const Place remote = place_of(0);
        return run.timed_as_if_constant([&](uint32_t bytes, uint32_t transactions) INLINED {
            repeat(remote, local, bytes, transactions);
            barrier();
        });
    }
    run.timed_as_if_constant([&](uint32_t bytes, uint32_t transactions) INLINED {
        for (int core = 0; core < cores; ++core) repeat(place_of(core), local, bytes, transactions);
        barrier();
    });
}
