#include "sim/scenario/compile/run_compiler.hpp"

#include <fmt/core.h>

#include "sim/machine/source_paths.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

ProcessResult run_compiler(const Recipe& recipe, Arguments arguments, const std::filesystem::path& folder) {
    constexpr std::uint64_t compiler_memory_bytes = std::uint64_t{2} << 30;
    const auto limit = compile_time_limit();
    append(arguments, {"-fmax-errors=8", "-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"});
    // GCC writes PWD into the binary, which should be the same whichever temporary folder it is made in.
    auto result =
        run_process({.program = recipe.compiler,
                     .arguments = arguments,
                     .folder = folder,
                     .environment = {{"LC_ALL", "C"}, {"TMPDIR", folder}, {"PWD", "/proc/self/cwd"}},
                     .time_limit = limit,
                     .memory_limit_bytes = compiler_memory_bytes});
    if (!result.timed_out) return result;
    throw InputError(
        {shown_path(recipe.source)},
        fmt::format("compiling took longer than the limit of {} s (STRIPESIM_COMPILE_SECONDS sets it)",
                    limit.count()));
}

}  // namespace stripesim
