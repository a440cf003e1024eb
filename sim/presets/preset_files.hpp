#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/support/document/field.hpp"

namespace stripesim {

enum class ChipFamily { tensix, gpu };

/// Whether it is a path, and not the name of a shipped preset.
bool names_a_chip_file(std::string_view preset);

/// The shipped presets of one family, sorted.
Names shipped_presets(ChipFamily family);

/// A chip file and those that it extends.
struct PresetFiles {
    std::string name;
    ChipFamily family = ChipFamily::tensix;
    /// The base first.
    std::vector<Field> layers;
};

/// `preset` is the name of a shipped preset, or the path of a file relative to `folder`.
PresetFiles read_preset_files(const Field& preset, const std::filesystem::path& folder);

}  // namespace stripesim
