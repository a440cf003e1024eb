#include "sim/scenario/compile/recipe.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "kernels/abi/abi.hpp"
#include "sim/machine/source_paths.hpp"
#include "sim/scenario/compile/include_paths.hpp"
#include "sim/support/files.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/digest.hpp"
#include "sim/support/system/stamps.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t most_source_bytes = 16 << 20;

Arguments compile_flags(const CoreSpec& core, const Kernel& kernel) {
    return {
        fmt::format("-march=rv32im{}_zicsr_zifencei{}", core.atomics ? "a" : "",
                    core.bit_manipulation ? "_zba_zbb" : ""),
        "-mabi=ilp32",
        "-" + kernel.opt_level,
        // As tt-metal builds kernels. With one translation unit, the last does what its LTO does.
        "-std=gnu++17",
        "-ffast-math",
        "-fno-exceptions",
        "-fno-rtti",
        "-fno-use-cxa-atexit",
        "-fno-threadsafe-statics",
        "-fno-tree-loop-distribute-patterns",
        "-fwhole-program",
        // L1 starts at address 0.
        "-fno-delete-null-pointer-checks",
        // So that the linker drops the tables that a kernel does not use.
        "-fdata-sections",

        // With version 5, the linker of binutils 2.40 names the wrong file in its errors.
        "-gdwarf-4",
        // Lines and inlined calls, and nothing else.
        "-g1",
    };
}

Arguments link_flags(const Kernel& kernel) {
    return {
        "-march=rv32im",
        "-mabi=ilp32",
        "-nostdlib",
        "-Wl,--gc-sections,--nmagic",
        fmt::format("-Wl,--defsym=__code_base={}",
                    abi::code_base(static_cast<std::uint32_t>(kernel.processor))),
        fmt::format("-Wl,--defsym=__data_base={}", abi::local_ram_base),
    };
}

/// Adds the tools and what they are told, and digests it all.
std::string key_of(const Recipe& recipe, Arguments parts) {
    append(parts, {recipe.compiler, installed_stamp(recipe.compiler), recipe.link_script});
    append(parts, recipe.compile_flags);
    append(parts, recipe.link_flags);
    for (const char* name :
         {"CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH"}) {
        const char* value = std::getenv(name);
        parts.emplace_back(value != nullptr ? value : "");
    }
    return digest(fmt::to_string(fmt::join(parts, std::string_view("\0", 1))));
}

}  // namespace

std::filesystem::path link_script_file() { return kernels_folder() / "runtime/link.ld"; }

Recipe make_recipe(const Program& program, const Kernel& kernel, const std::filesystem::path& compiler) {
    const std::string text = read_file(kernel.source, most_source_bytes);
    Recipe recipe{.compiler = compiler,
                  .source = std::filesystem::absolute(kernel.source),
                  .is_dataflow = kernel.processor != Processor::trisc0,
                  .include_paths = {},
                  .headers = generate_headers(program, kernel, text),
                  .compile_flags = compile_flags(program.chip.core, kernel),
                  .link_flags = link_flags(kernel),
                  .link_script = read_file(link_script_file())};
    for (const auto& folder : kernel.include_paths)
        recipe.include_paths.push_back(std::filesystem::absolute(folder));
    return recipe;
}

std::string recipe_key(const Recipe& recipe) {
    const auto& [settings, bindings, defines, entry] = recipe.headers;
    Arguments parts{recipe.source, kernels_folder(), read_file(include_paths_table()),
                    settings,      bindings,         defines,
                    entry};
    parts.insert(parts.end(), recipe.include_paths.begin(), recipe.include_paths.end());
    return key_of(recipe, std::move(parts));
}

std::string binary_key(const Recipe& recipe, std::string_view text) { return key_of(recipe, {digest(text)}); }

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
