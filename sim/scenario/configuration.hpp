#pragma once

#include "sim/observe/launch.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// Notes in the record how the scenario was resolved.
void add_configuration(Launch& launch, const Program& program);

}  // namespace stripesim
