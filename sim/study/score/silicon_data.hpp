#pragma once

#include <filesystem>
#include <vector>

#include "sim/study/score/measurement.hpp"

namespace stripesim {

struct SiliconData {
    std::vector<Measurement> measurements;
    /// The tables whose kernels we have not ported.
    std::vector<std::string> other_files;
};

/// The published sets are told apart by name: a few of tt-npe's multi-core programs use one core too.
bool is_one_core_trace(const std::filesystem::path& file);

/// Every table (.csv) and trace (.json) under `folder` that lies in a folder named `blackhole`, `wormhole` or
/// `ops`. Throws `InputError` if there is none.
SiliconData find_silicon_data(const std::filesystem::path& folder);

}  // namespace stripesim
