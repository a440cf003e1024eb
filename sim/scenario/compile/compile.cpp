#include "sim/scenario/compile/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <sstream>
#include <thread>

#include "kernels/abi/abi.hpp"
#include "sim/scenario/compile/build.hpp"
#include "sim/scenario/compile/diagnostics.hpp"
#include "sim/scenario/compile/include_paths.hpp"
#include "sim/scenario/compile/preprocess.hpp"
#include "sim/support/system/cache.hpp"
#include "sim/support/system/deferred_interrupts.hpp"

namespace stripesim {
namespace {

using PendingBinary = std::shared_future<std::shared_ptr<const Binary>>;

/// tt-metal reserves this much.
constexpr std::uint32_t least_stack_bytes = 256;

/// A binary is cached under its preprocessed source. To spare the preprocessor too, a manifest under the
/// recipe names that binary for as long as every path that was read or looked for stays as it was.
struct Manifest {
    std::string binary_name;
    std::vector<std::string> files;
};

std::string manifest_name(const Recipe& recipe) { return recipe_key(recipe) + ".manifest"; }

void keep_manifest(const Recipe& recipe, const Stamps& stamps, const Manifest& manifest) {
    std::string contents = manifest.binary_name + '\0';
    for (const auto& file : manifest.files) contents += file + '\0';
    keep_in_cache(manifest_name(recipe), stamps, contents);
}

std::string find_or_build(const std::string& name, const Recipe& recipe, const Arguments& libraries,
                          const std::string& text) {
    if (auto product = find_in_cache(name)) return *product;
    const BuiltKernel build = build_kernel(recipe, libraries, text);
    const bool assembler_reads_files =
        text.find(".incbin") != std::string::npos || text.find(".include ") != std::string::npos;
    if (!assembler_reads_files) keep_in_cache(name, build.libraries, build.product);
    return build.product;
}

std::optional<Manifest> find_manifest(const Recipe& recipe) {
    const auto contents = find_in_cache(manifest_name(recipe));
    if (!contents) return std::nullopt;
    Manifest manifest;
    std::istringstream fields(*contents);
    std::getline(fields, manifest.binary_name, '\0');
    for (std::string file; std::getline(fields, file, '\0');) manifest.files.emplace_back(file);
    return manifest;
}

/// The ELF file, if it can be had without running the compiler.
std::optional<std::string> find_elf(const Recipe& recipe) {
    const auto manifest = find_manifest(recipe);
    return manifest ? find_in_cache(manifest->binary_name) : std::nullopt;
}

/// Preprocesses, and compiles unless that text is cached. Throws `InputError`.
std::string make_elf(const Recipe& recipe) {
    const Arguments libraries = library_arguments(recipe.compiler);
    Manifest manifest;
    Stamps stamps;
    bool stamped = true;
    for (Recipe attempt = recipe;;) {
        Preprocessed source = preprocess(attempt, libraries);
        if (source.failure) throw explain_failure(*source.failure, recipe);
        manifest.binary_name = binary_key(attempt, source.text) + ".kernel";
        manifest.files.insert(manifest.files.end(), source.files.begin(), source.files.end());
        if (source.stamps) stamps.insert(source.stamps->begin(), source.stamps->end());
        stamped = stamped && source.stamps && std::ranges::includes(stamps, *source.stamps);

        std::string product = find_or_build(manifest.binary_name, attempt, libraries, source.text);
        if (!is_flag(product)) {
            if (stamped) keep_manifest(recipe, stamps, manifest);
            return product;
        }
        attempt.compile_flags.push_back(product);
    }
}

std::shared_ptr<const Binary> load_binary(std::string elf) {
    return std::make_shared<Binary>(std::move(elf));
}

std::shared_ptr<const Binary> make_binary(const Recipe& recipe) { return load_binary(make_elf(recipe)); }

void check_fit(const Binary& binary, const Kernel& kernel, const TensixSpec& tensix) {
    const auto check = [&](std::string_view what, const Segment& segment, std::uint32_t room,
                           std::string_view where) {
        if (segment.bytes.size() <= room) return;
        throw InputError({kernel.source.string()},
                         fmt::format("the kernel has {} bytes of {}, and {} has room for {}",
                                     segment.bytes.size(), what, where, room));
    };
    check("code", binary.code(), abi::code_bytes(static_cast<std::uint32_t>(kernel.processor)),
          "its part of L1");
    check("globals and constants", binary.data(), tensix.local_ram_bytes - least_stack_bytes,
          "a RISC's local RAM");
}

}  // namespace

Binaries compile_kernels(const Program& program) {
    if (program.kernels.empty()) return {};
    const auto compiler = find_compiler();
    const DeferredInterrupts deferred;
    std::map<std::string, PendingBinary> by_key;
    std::vector<std::string> keys;
    std::deque<PendingBinary> building;
    for (const Kernel& kernel : program.kernels) {
        const Recipe recipe = make_recipe(program, kernel, compiler);
        const std::string& key = keys.emplace_back(recipe_key(recipe));
        if (by_key.contains(key)) continue;
        if (auto elf = find_elf(recipe)) {
            by_key[key] = std::async(std::launch::deferred, load_binary, std::move(*elf));
            continue;
        }
        if (building.size() >= std::max(1U, std::thread::hardware_concurrency())) {
            building.front().get();
            building.pop_front();
        }
        by_key[key] = building.emplace_back(std::async(std::launch::async, make_binary, recipe));
    }

    Binaries binaries;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        binaries.push_back(by_key[keys[i]].get());
        check_fit(*binaries.back(), program.kernels[i], program.chip.tensix);
    }
    return binaries;
}

std::set<std::filesystem::path> kernel_inputs(const Program& program) {
    if (program.kernels.empty()) return {};
    const auto compiler = find_compiler();
    const DeferredInterrupts deferred;
    std::set<std::filesystem::path> files{include_paths_table(), link_script_file()};
    std::set<std::string> seen;
    for (const Kernel& kernel : program.kernels) {
        const Recipe recipe = make_recipe(program, kernel, compiler);
        if (!seen.insert(recipe_key(recipe)).second) continue;
        if (const auto manifest = find_manifest(recipe)) {
            files.insert(manifest->files.begin(), manifest->files.end());
        } else {
            files.merge(preprocess(recipe, library_arguments(compiler)).files);
        }
    }
    return files;
}

}  // namespace stripesim
