#pragma once

#include <string>

#include "sim/observe/finding.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

/// Such as `on NCRISC of core (0,0) at cycle 1,234, and on 63 more cores`; empty if it names no core.
std::string finding_scene(const Finding& finding);

/// A finding as a compiler would print it, with the source lines. `colour` is that of its severity.
std::string finding_text(const Finding& finding, Colour colour = Colour::none);

}  // namespace stripesim
