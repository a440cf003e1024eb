#pragma once

#include <string>

#include "sim/observe/finding.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

/// A finding as a compiler would print it, with the source lines. `colour` is that of its severity.
std::string finding_text(const Finding& finding, Colour colour = Colour::none);

}  // namespace stripesim
