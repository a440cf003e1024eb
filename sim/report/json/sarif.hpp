#pragma once

#include <string>
#include <vector>

#include "sim/observe/finding.hpp"

namespace stripesim {

/// The findings as a SARIF 2.1.0 log, which CI services show on the lines that they name.
std::string sarif_text(const std::vector<Finding>& findings);

}  // namespace stripesim
