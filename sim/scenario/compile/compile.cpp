#include "sim/scenario/compile/compile.hpp"

#include <fmt/core.h>

#include <deque>
#include <future>
#include <map>
#include <thread>

#include "kernels/abi/abi.hpp"
#include "sim/scenario/compile/cached_build.hpp"
#include "sim/scenario/compile/include_paths.hpp"
#include "sim/scenario/compile/preprocess.hpp"
#include "sim/support/system/deferred_interrupts.hpp"

namespace stripesim {
namespace {

using PendingBinary = std::shared_future<std::shared_ptr<const Binary>>;

/// tt-metal reserves this much.
constexpr std::uint32_t least_stack_bytes = 256;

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
