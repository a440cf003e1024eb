#include "sim/study/frozen_inputs.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "sim/device/capture/capture.hpp"
#include "sim/gpu/gpu.hpp"
#include "sim/machine/source_paths.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

bool any_input_saved(const Program& program) {
    return std::ranges::any_of(snapshot_originals(), saved_since_snapshot) ||
           std::ranges::any_of(kernel_inputs(program), saved_since_snapshot);
}

/// The compiler finds no copy of a header that is included by an absolute path, or of our own.
void require_as_frozen(const std::filesystem::path& file) {
    if (file.native().starts_with(snapshot_folder().native()) || !saved_since_snapshot(file)) return;
    if (std::filesystem::exists(snapshot_path(file)) && read_input(file) == read_file(file)) return;
    throw InputError({file}, "this file has changed since the command started; run the command again");
}

Binaries compile_copies(Program program) {
    for (Kernel& kernel : program.kernels) {
        kernel.source = snapshot_path(kernel.source);
        for (auto& folder : kernel.include_paths) folder = snapshot_path(folder);
    }
    Binaries binaries = compile_kernels(program);
    for (const auto& file : kernel_inputs(program)) require_as_frozen(file);
    return binaries;
}

}  // namespace

FrozenInputs::FrozenInputs() {
    // Ctrl-C would otherwise leave the folder behind.
    catch_interrupts();
    use_snapshot(folder_.path());
}

FrozenInputs::~FrozenInputs() { use_snapshot({}); }

void freeze_case(const Case& task) try {
    const Scenario scenario = load_scenario(task.file, task.settings);
    if (is_capture(scenario)) {
        load_capture(scenario);
        return;
    }
    if (is_gpu_scenario(scenario)) {
        gpu_constants(scenario);
        return;
    }
    const Program program = place(scenario);
    for (const Kernel& kernel : program.kernels) read_input(kernel.source);
    for (const auto& file : kernel_inputs(program)) read_input(file);
} catch (const InputError&) {
    return;
}

/// The originals are preferred, since the cache knows them.
Binaries compile_frozen(const Program& program) {
    if (snapshot_folder().empty()) return compile_kernels(program);
    try {
        Binaries binaries = compile_kernels(program);
        if (!any_input_saved(program)) return binaries;
    } catch (const InputError&) {
        if (!any_input_saved(program)) throw;
    }
    return compile_copies(program);
}

std::string naming_originals(std::string text) {
    if (snapshot_folder().empty()) return text;
    const std::filesystem::path copies = snapshot_path("/").parent_path();
    for (const std::string& root : {copies.string(), shown_path(copies)}) {
        boost::replace_all(text, root + std::filesystem::current_path().string() + '/', "");
        boost::erase_all(text, root);
    }
    return text;
}

}  // namespace stripesim
