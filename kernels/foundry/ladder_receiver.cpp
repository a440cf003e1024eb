// A core of Foundry's ladder that is sent each round's block. After the ladder's runtime arguments come the
// sender's virtual coordinates.
#include "ladder.hpp"

void kernel_main() {
    const Ladder ladder;
    const uint64_t ready =
        get_noc_addr(get_arg_val<uint32_t>(Ladder::argument_count),
                     get_arg_val<uint32_t>(Ladder::argument_count + 1), get_semaphore(receivers_ready));
    auto* arrived = reinterpret_cast<volatile uint32_t*>(get_semaphore(data_arrived));

    ladder.run([&](uint32_t /*round*/) {
        noc_semaphore_set(arrived, INVALID);
        noc_semaphore_inc(ready, 1);
        noc_semaphore_wait(arrived, VALID);
    });
    noc_async_atomic_barrier();
}
