#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "models/tensix/processor.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

enum class NocMode { dedicated, dynamic };

using NamedWords = std::vector<std::pair<std::string, std::uint32_t>>;

/// `tensor::NAME`: where the accessor's words and the buffer's address are among the kernel's arguments.
struct TensorBinding {
    std::string name;
    std::uint32_t compile_time_index = 0;
    std::uint32_t common_runtime_index = 0;

    bool operator==(const TensorBinding&) const = default;
};

/// What a kernel reaches by name. Every name is a C++ identifier.
struct Bindings {
    /// `args::NAME`: the names of the first words of each core's runtime arguments, and of the common ones.
    std::vector<std::string> runtime_args;
    std::vector<std::string> common_runtime_args;
    /// `dfb::NAME` and `sem::NAME`.
    NamedWords cbs;
    NamedWords semaphores;
    /// Their addresses follow the named common arguments, and come before the unnamed ones.
    std::vector<TensorBinding> tensors;

    bool operator==(const Bindings&) const = default;
};

/// One RISC that runs a kernel.
struct KernelCore {
    LogicalCoord core;
    std::vector<std::uint32_t> runtime_args;
    std::optional<int> bank;
    /// The port through which it reaches each DRAM bank on the kernel's NoC, and on the other NoC.
    std::vector<int> ports;
    std::vector<int> other_noc_ports;
    Cycle start_delay = 0;
};

struct Kernel {
    SourceLocation where;
    /// Its position among the scenario's `[[kernels]]`. An entry whose NoC or compile-time arguments differ
    /// from core to core gives several kernels.
    std::size_t entry = 0;
    /// It exists. Like the include paths, it is absolute or relative to the working directory.
    std::filesystem::path source;
    std::vector<std::filesystem::path> include_paths;
    Processor processor = Processor::brisc;
    int noc = 0;
    NocMode noc_mode = NocMode::dedicated;
    /// O0, O1, O2, O3, Os, Ofast or Oz.
    std::string opt_level = "O2";
    std::vector<std::uint32_t> compile_time_args;
    /// Also reached as `args::NAME`.
    NamedWords named_compile_time_args;
    /// Each name is an identifier, and each value is one line of the user's text.
    std::vector<std::pair<std::string, std::string>> defines;
    std::vector<std::uint32_t> common_runtime_args;
    Bindings bindings;
    std::vector<KernelCore> cores;
};

}  // namespace stripesim
