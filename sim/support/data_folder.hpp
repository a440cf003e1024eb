#pragma once

#include <filesystem>

namespace stripesim {

/// The folder that holds the shipped `kernels/` and `scenarios/`.
std::filesystem::path data_folder();

}  // namespace stripesim
