#pragma once

#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "sim/support/document/setting.hpp"

namespace stripesim {

/// The names of the shipped presets, sorted.
std::vector<std::string> preset_names();

/// Loads a shipped preset, named in any letter case, or a chip file. The keys of `overrides` are those of a
/// chip file, such as `noc.flit_bytes`, with or without `chip.` in front. Throws `InputError`.
ChipSpec load_chip(const std::string& preset, const Settings& overrides = {});

}  // namespace stripesim
