#pragma once

#include <string>

#include "sim/scenario/compile/recipe.hpp"
#include "sim/support/system/stamps.hpp"

namespace stripesim {

struct BuiltKernel {
    /// An ELF file, or else a flag to start again with, for errors that tt-metal's build would not give.
    std::string product;
    /// The libraries that were linked.
    Stamps libraries;
};

inline bool is_flag(const std::string& product) { return product.starts_with('-'); }

/// Compiles and links preprocessed text. Throws `InputError` with what the kernel's author needs to know.
BuiltKernel build_kernel(const Recipe& recipe, const Arguments& libraries, const std::string& text);

}  // namespace stripesim
