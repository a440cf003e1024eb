#pragma once

#include <string>

namespace stripesim {

/// What ships with the program, as `stripesim list` prints it.
std::string chips_text();
std::string policies_text();
std::string scenarios_text();

}  // namespace stripesim
