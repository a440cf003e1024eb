#pragma once

#include "models/chip/chip_spec.hpp"
#include "sim/presets/constants.hpp"

namespace stripesim {

/// The key and range of every constant of a Tensix chip.
Constants chip_constants(ChipSpec& chip);

/// Refuses constants that contradict each other, so that the models need not.
void check_chip(const ChipSpec& chip, const Constants& constants);

}  // namespace stripesim
