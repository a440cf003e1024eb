#pragma once

#include <string>

#include "sim/place/program.hpp"

namespace stripesim {

/// The headers through which a scenario reaches a kernel's source.
struct GeneratedHeaders {
    /// The macros that describe the chip, the RISC, its circular buffers and its compile-time arguments.
    std::string settings;
    /// `args::`, `dfb::`, `sem::` and `tensor::`.
    std::string bindings;
    /// The user's macros, which come after the API so that they cannot disturb it.
    std::string defines;
};

GeneratedHeaders generate_headers(const Program& program, const Kernel& kernel);

}  // namespace stripesim
