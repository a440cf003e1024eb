#pragma once

#include "../api/api.hpp"

// What firmware does around a kernel. It comes before the user's source, out of reach of the user's macros.

#define STRIPESIM_QUOTED(text) #text
#define STRIPESIM_TEXT_OF(macro) STRIPESIM_QUOTED(macro)

asm(R"(
    .pushsection .text.start, "ax"
    .global _start
_start:
    .option push
    .option norelax
    la gp, __global_pointer$
    .option pop
    li sp, )" STRIPESIM_TEXT_OF(STRIPESIM_STACK_TOP) R"(
    la tp, __tls_base
    j stripesim_main
    .popsection
)");

namespace stripesim {

using Function = void (*)();
extern "C" const Function __init_array_start[], __init_array_end[];

/// Reads in dedicated mode rely on this. A control word that is set belongs to a RISC that started earlier.
FORCE_INLINE void prepare_reads(uint32_t noc) {
    niu::CommandBuffer buffer(noc, read_cmd_buf, false);
    if (buffer[niu::control] == 0) buffer[niu::control] = niu::command(niu::read, NOC_UNICAST_WRITE_VC);
}

[[noreturn]] FORCE_INLINE void halt() {
    mark<Marker::halt>();
    __builtin_unreachable();
}

[[noreturn]] FORCE_INLINE void run(Function kernel) {
    if constexpr (noc_mode == DM_DEDICATED_NOC) {
        prepare_reads(0);
        prepare_reads(1);
    }
    for (const Function* construct = __init_array_start; construct != __init_array_end; ++construct)
        (*construct)();
    asm("" : "+r"(kernel));  // not inlined, so that its stack frame has its name
    mark<Marker::kernel_entry>();
    kernel();
    mark<Marker::kernel_return>();
    halt();
}

}  // namespace stripesim

/// The linker script sends `abort`, a failed `assert` and what the C++ library would throw here.
extern "C" [[noreturn]] __attribute__((externally_visible)) void stripesim_abort() {
    stripesim::assert_failed("the kernel does not abort, throw or fail an assert()");
    stripesim::mark<stripesim::Marker::kernel_return>();
    stripesim::halt();
}
