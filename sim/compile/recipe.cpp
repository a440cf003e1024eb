#include "sim/compile/recipe.hpp"

#include <fmt/format.h>

#include "kernels/abi/abi.hpp"
#include "sim/compile/source_paths.hpp"
#include "sim/support/digest.hpp"
#include "sim/support/files.hpp"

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

Arguments link_flags(const TensixSpec& tensix, const Kernel& kernel) {
    return {
        "-march=rv32im",
        "-mabi=ilp32",
        "-nostdlib",
        "-Wl,--gc-sections,--nmagic",
        "-T",
        kernels_folder() / "runtime/link.ld",
        fmt::format("-Wl,--defsym=__code_base={}",
                    abi::code_base(static_cast<std::uint32_t>(kernel.processor))),
        fmt::format("-Wl,--defsym=__data_base={}", abi::local_ram_base),
        fmt::format("-Wl,--defsym=__stack_top={}", abi::local_ram_base + tensix.local_ram_bytes),
    };
}

}  // namespace

Recipe make_recipe(const Program& program, const Kernel& kernel, const std::filesystem::path& compiler) {
    const std::string text = read_file(kernel.source, most_source_bytes);
    Recipe recipe{.compiler = compiler,
                  .source = std::filesystem::absolute(kernel.source),
                  .source_text = text,
                  .include_paths = {},
                  .headers = generate_headers(program, kernel, text),
                  .compile_flags = compile_flags(program.chip.core, kernel),
                  .link_flags = link_flags(program.chip.tensix, kernel)};
    for (const auto& folder : kernel.include_paths)
        recipe.include_paths.push_back(std::filesystem::absolute(folder));
    return recipe;
}

std::string recipe_key(const Recipe& recipe) {
    const auto compiler_time = std::filesystem::last_write_time(recipe.compiler).time_since_epoch().count();
    Arguments parts{recipe.compiler,       std::to_string(compiler_time), recipe.source,
                    recipe.source_text,    recipe.headers.settings,       recipe.headers.bindings,
                    recipe.headers.defines};
    parts.insert(parts.end(), recipe.include_paths.begin(), recipe.include_paths.end());
    parts.insert(parts.end(), recipe.compile_flags.begin(), recipe.compile_flags.end());
    parts.insert(parts.end(), recipe.link_flags.begin(), recipe.link_flags.end());
    return digest(fmt::to_string(fmt::join(parts, std::string_view("\0", 1))));
}

}  // namespace stripesim
