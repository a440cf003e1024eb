// Reads a run of a tensor's pages into a CB. page_run.hpp lists the arguments.
#include "page_run.hpp"

void kernel_main() {
    const PageRun run;
    const auto tensor = run.tensor();
    run.for_each_batch([&](uint32_t first, uint32_t pages) {
        cb_reserve_back(run.cb, pages);
        uint32_t slot = get_write_ptr(run.cb);
        for (uint32_t page = first; page < first + pages; ++page, slot += run.page_bytes) {
            noc_async_read_page(page, tensor, slot);
        }
        noc_async_read_barrier();
        cb_push_back(run.cb, pages);
    });
}
