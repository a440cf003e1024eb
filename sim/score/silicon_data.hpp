#pragma once

#include <filesystem>
#include <vector>

#include "sim/score/measurement.hpp"

namespace stripesim {

struct SiliconData {
    std::vector<Measurement> measurements;
    /// The tables whose kernels we have not ported.
    std::vector<std::string> other_files;
};

/// Every table (.csv) and trace (.json) under `folder` that lies in a folder named `blackhole` or `wormhole`.
/// Throws `InputError` if there is none.
SiliconData find_silicon_data(const std::filesystem::path& folder);

}  // namespace stripesim
