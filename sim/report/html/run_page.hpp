#pragma once

#include <string>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// What `--report` writes. The launch must have its timelines, and `expected` is what its command prints
/// about the figures that it was to meet.
std::string run_page(const Launch& launch, const std::string& expected);

}  // namespace stripesim
