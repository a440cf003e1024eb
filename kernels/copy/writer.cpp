// Writes the pages that arrive in a CB to a run of a tensor's pages. page_run.hpp lists the arguments.
#include "page_run.hpp"

void kernel_main() {
    const PageRun run;
    const auto tensor = run.tensor();
    run.for_each_batch([&](uint32_t first, uint32_t pages) {
        cb_wait_front(run.cb, pages);
        uint32_t slot = get_read_ptr(run.cb);
        for (uint32_t page = first; page < first + pages; ++page, slot += run.page_bytes) {
            noc_async_write_page(page, tensor, slot);
        }
        noc_async_writes_flushed();
        cb_pop_front(run.cb, pages);
    });
    noc_async_write_barrier();
}
