// The core of Foundry's ladder that reads each round's block and multicasts it. After the ladder's runtime
// arguments come the receivers' start and end corners, in virtual coordinates, and their number.
#include "ladder.hpp"

void kernel_main() {
    const Ladder ladder;
    const auto argument = [](uint32_t index) {
        return get_arg_val<uint32_t>(Ladder::argument_count + index);
    };
    const uint64_t rectangle = get_noc_multicast_addr(argument(0), argument(1), argument(2), argument(3), 0);
    const uint32_t receivers = argument(4);
    auto* ready = reinterpret_cast<volatile uint32_t*>(get_semaphore(receivers_ready));
    const uint32_t arrived = get_semaphore(data_arrived);
    noc_semaphore_set(reinterpret_cast<volatile uint32_t*>(arrived), VALID);

    ladder.run([&](uint32_t round) {
        noc_semaphore_wait(ready, receivers);
        noc_semaphore_set(ready, 0);
        ladder.read(round);
        noc_async_write_multicast(ladder.slot, rectangle | ladder.slot, ladder.bytes, receivers);
        noc_async_writes_flushed();
        noc_semaphore_set_multicast(arrived, rectangle | arrived, receivers);
    });
    noc_async_write_barrier();
}
