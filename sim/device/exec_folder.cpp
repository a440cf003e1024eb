#include "sim/device/exec_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "sim/device/adapter/names.hpp"
#include "sim/device/descriptors.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/cache.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

/// tt-metal starts this. A driver without the adapter dials an address of its own choice, which then leads to
/// us.
constexpr const char* nng_run_script = R"(#!/bin/sh
[ -n "$NNG_SOCKET_ADDR" ] || exit 0
ln -s "$STRIPESIM_EXEC_FOLDER/nng" "${NNG_SOCKET_ADDR#ipc://}" || exit
while [ -e "$STRIPESIM_EXEC_FOLDER" ]; do sleep 1; done <&- >&- 2>&-
rm "${NNG_SOCKET_ADDR#ipc://}"
)";

std::string own_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// tt-metal puts its folders in shell commands unquoted, and LD_PRELOAD has no quoting.
bool is_plain_path(const std::string& path) {
    return path.starts_with('/') && std::ranges::all_of(path, [](unsigned char letter) {
               return std::isalnum(letter) != 0 ||
                      std::string_view("/._-").find(static_cast<char>(letter)) != std::string::npos;
           });
}

/// A socket's whole path has room for 107 bytes.
fs::path parent_for_sockets() {
    const std::string chosen = own_variable("TMPDIR");
    return is_plain_path(chosen) && chosen.size() <= 80 ? chosen : "/tmp";
}

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

/// They are under the program in a build folder, and beside its folder once installed.
fs::path own_library(const char* name) {
    const fs::path built = own_program().parent_path() / "lib/stripesim" / name;
    return fs::exists(built) ? built : own_program().parent_path() / STRIPESIM_LIBRARIES_FROM_PROGRAM / name;
}

}  // namespace

ExecFolder::ExecFolder(const ChipSpec& chip, ProtocolChoice protocol)
    : folder_(parent_for_sockets()),
      environment_{{exec_names::folder_variable, path()},
                   {"TT_METAL_SLOW_DISPATCH_MODE", "1"},
                   {"TT_METAL_RISCV_DEBUG_INFO", "1"},
                   // Some of tt-metal's tests and tools read this, and do not ask the device.
                   {"ARCH_NAME", chip.architecture == "wormhole" ? "wormhole_b0" : "blackhole"},
                   // Its output then keeps its order among our lines, and is not lost if a kernel hangs.
                   {"PYTHONUNBUFFERED", "1"}} {
    const HarvestingMasks masks = harvesting_masks(chip);
    environment_[exec_names::harvesting_variable] = fmt::format("{} {}", masks.tensix, masks.dram);
    if (protocol != ProtocolChoice::pcie) offer_nng(chip);
    if (protocol != ProtocolChoice::nng) offer_pcie(chip);
}

void ExecFolder::offer_nng(const ChipSpec& chip) {
    const fs::path simulator =
        folder_.write("simulator/soc_descriptor.yaml", soc_descriptor(chip)).parent_path();
    fs::permissions(folder_.write("simulator/run.sh", nng_run_script), fs::perms::owner_all);
    environment_["TT_METAL_SIMULATOR"] = environment_[exec_names::nng_simulator_variable] = simulator;

    // That release overwrites its kernels in place, so two runs cannot share a folder.
    const fs::path& kernels = kernel_folders_.emplace_back(folder_ / "kernels");
    fs::create_directory(kernels);
    environment_["TT_METAL_CACHE"] = environment_[exec_names::nng_cache_variable] = kernels;
    fs::create_symlink(own_program(), folder_ / exec_names::program_link);
    fs::create_symlink(data_folder() / "scenarios/ttnn" / exec_names::op_script,
                       folder_ / exec_names::op_script);

    const fs::path adapter = own_library("libstripesim_adapter.so");
    if (!fs::exists(adapter))
        throw InputError("this installation lacks " + adapter.lexically_normal().string());
    fs::create_symlink(adapter, folder_ / adapter.filename());
    const std::string others = own_variable("LD_PRELOAD");
    environment_["LD_PRELOAD"] =
        others + (others.empty() ? "" : ":") + (folder_ / adapter.filename()).string();
    // Otherwise a program that is built with AddressSanitizer refuses any preloaded library.
    environment_["ASAN_OPTIONS"] = "verify_asan_link_order=0:" + own_variable("ASAN_OPTIONS");
}

/// The current release keeps its kernels between runs itself.
void ExecFolder::offer_pcie(const ChipSpec& chip) {
    folder_.write("soc_descriptor.yaml", soc_descriptor(chip));
    fs::create_symlink(own_library("libttsim.so"), folder_ / "libttsim.so");
    environment_["TT_METAL_SIMULATOR"] = folder_ / "libttsim.so";

    fs::path kernels = own_variable("TT_METAL_CACHE");
    if (kernels.empty()) kernels = cache_folder().value_or(path()) / "tt-metal" / chip.architecture;
    environment_["TT_METAL_CACHE"] = kernel_folders_.emplace_back(kernels);
}

}  // namespace stripesim
