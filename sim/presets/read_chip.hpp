#pragma once

#include "models/chip/chip_spec.hpp"
#include "sim/presets/preset_files.hpp"

namespace stripesim {

/// The chip of these files, with every key of `overrides` but those in `others` laid over it.
ChipSpec read_chip(const PresetFiles& files, const Field& overrides, const Names& others);

}  // namespace stripesim
