// Reads from or writes to each of a list of cores many times over, then takes one barrier.
// Compile-time arguments: write, stateful. Common arguments: the number of cores, then each one's x and y.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr bool stateful = get_compile_time_arg_val(1) != 0;
constexpr uint32_t write_vc = 0;

FORCE_INLINE void set_state(uint64_t remote, uint32_t bytes) {
    if constexpr (writing) {
        noc_async_write_one_packet_set_state(remote, std::min<uint32_t>(bytes, NOC_MAX_BURST_SIZE));
    } else {
        noc_async_read_one_packet_set_state(remote, bytes);
    }
}

template <bool one_packet>
FORCE_INLINE void transfer(uint64_t remote, uint32_t local, uint32_t bytes) {
    constexpr uint32_t most_bytes = one_packet ? NOC_MAX_BURST_SIZE : NOC_MAX_BURST_SIZE + 1;
    const auto address = static_cast<uint32_t>(remote);
    if constexpr (!stateful && writing) {
        noc_async_write<most_bytes>(local, remote, bytes, noc_index, write_vc);
    } else if constexpr (!stateful) {
        noc_async_read<most_bytes>(remote, local, bytes);
    } else if constexpr (writing) {
        for (uint32_t sent = 0; sent < (one_packet ? 1 : bytes); sent += NOC_MAX_BURST_SIZE) {
            noc_async_write_one_packet_with_state(local + sent, address + sent);
        }
    } else if constexpr (one_packet) {
        noc_async_read_one_packet_with_state(address, local);
    } else {
        noc_async_read_with_state(address, local, bytes);
    }
}

void kernel_main() {
    Benchmark run;
    const auto cores = static_cast<int>(Benchmark::argument(0));

    run.timed_by_size([&](auto one_packet) INLINED {
        for (int core = 0; core < cores; ++core) {
            const uint64_t remote = get_noc_addr(Benchmark::argument(1 + 2 * core),
                                                 Benchmark::argument(2 + 2 * core), run.remote);
            if constexpr (stateful) set_state(remote, run.bytes);
            for (uint32_t i = 0; i < run.transactions; ++i) {
                riscv_wait(run.padding);
                transfer<one_packet>(remote, run.local, run.bytes);
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
