#pragma once

#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

/// A user's folder with every kind of input: `job.toml`, its kernel, a header, two chip files and data.
/// Its kernel waits for `WAIT` cycles, from the header, and then reads `reads` times.
class Project : public Movers {
public:
    Project() {
        write("job.toml", R"(
params = { reads = 1, variant = 0 }
chip.preset = "chips/card.toml"
buffers.data = { page_size = 64, file = "data.bin" }
cbs = [{ buffer_index = 0, page_size = 64, total_size = 64 }]
expect = [{ metric = "reads", at_least = 1 }]
[[kernels]]
source = "src/job.cpp"
config = "reader"
cores = [[0, 0]]
compile_time_args = ["=variant"]
runtime_args = ["=data.address", "=reads"]
)");
        write("src/job.cpp", R"(#include "api/dataflow/dataflow_api.h"
#include "../wait.h"
void kernel_main() {
    riscv_wait(WAIT + get_compile_time_arg_val(0));
    for (uint32_t k = 0; k < get_arg_val<uint32_t>(1); ++k) {
        noc_async_read(get_noc_addr_from_bank_id<true>(0, get_arg_val<uint32_t>(0)), get_write_ptr(0), 64);
        noc_async_read_barrier();
    }
}
)");
        write("wait.h", "#define WAIT 100\n");
        write("chips/card.toml", "extends = 'base.toml'\n");
        write("chips/base.toml", "extends = 'p150'\n");
        write("data.bin", std::string(64, 'd'));
    }

    /// Runs a fixed line of shell, in which `$0` is the program.
    ProcessResult shell(const char* line) const {
        return run_process({.program = "/bin/sh", .arguments = {"-c", line, program()}, .folder = path()});
    }
};

}  // namespace stripesim::test
