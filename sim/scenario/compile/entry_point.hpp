#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {

/// A function marked `TT_KERNEL`. Its template parameters are named compile-time arguments, and its
/// parameters are named runtime ones.
struct EntryPoint {
    std::string name;
    std::vector<std::string> template_parameters;
    std::vector<std::string> parameters;
};

std::optional<EntryPoint> find_entry_point(TokenSpan source);

/// The `kernel_main` that calls it.
std::string kernel_main_for(const EntryPoint& entry);

}  // namespace stripesim
