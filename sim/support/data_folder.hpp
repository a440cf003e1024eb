#pragma once

#include <filesystem>

namespace stripesim {

/// The folder that holds the shipped `kernels/` and `scenarios/`: the one installed with this program, or for
/// a program in a build folder, the checkout.
std::filesystem::path data_folder();

/// For another program that links the presets. Their CMake target defines `STRIPESIM_DATA_FOLDER` for it.
void set_data_folder(const std::filesystem::path& folder);

}  // namespace stripesim
