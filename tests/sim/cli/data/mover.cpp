// Moves data to or from one DRAM bank in batches. Its arguments choose what limits it, and how it goes wrong.
#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

enum Mode : uint32_t { reads, writes, hangs, prints };

void kernel_main() {
    const uint32_t bank = get_arg_val<uint32_t>(0);
    const uint32_t bytes = get_arg_val<uint32_t>(2);
    const uint32_t batch = get_arg_val<uint32_t>(3);
    const uint32_t batches = get_arg_val<uint32_t>(4);
    const uint32_t work = get_arg_val<uint32_t>(5);
    const uint32_t mode = get_arg_val<uint32_t>(6);
    if (mode == hangs) cb_wait_front(0, 1);
    if (mode == prints) DPRINT << "=<b id='injected'>\"printed\"</b>" << ENDL();

    uint64_t remote = get_noc_addr_from_bank_id<true>(bank, get_arg_val<uint32_t>(1));
    for (uint32_t done = 0; done < batches; ++done) {
        DeviceZoneScopedN("batch");
        uint32_t slot = get_write_ptr(0);
        for (uint32_t i = 0; i < batch; ++i, slot += bytes, remote += bytes) {
            mode == writes ? noc_async_write(slot, remote, bytes) : noc_async_read(remote, slot, bytes);
            if (work > 0) riscv_wait(work);
        }
        mode == writes ? noc_async_write_barrier() : noc_async_read_barrier();
    }
}
