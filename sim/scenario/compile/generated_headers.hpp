#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// The headers through which a scenario reaches a kernel's source.
struct GeneratedHeaders {
    /// The macros that describe the chip, the RISC, its circular buffers and its compile-time arguments.
    std::string settings;
    /// `args::`, `dfb::`, `sem::` and `tensor::`.
    std::string bindings;
    /// The user's macros, which come after the API so that they cannot disturb it.
    std::string defines;
    /// What follows the source: the `kernel_main` of a `TT_KERNEL`.
    std::string entry;
};

GeneratedHeaders generate_headers(const Program& program, const Kernel& kernel, std::string_view source);

}  // namespace stripesim
