#pragma once

#include <string>
#include <vector>

#include "sim/support/system/process.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/support/paths.hpp"

namespace stripesim::test {

/// Runs the program of this build as a user would, in `folder` if one is given.
inline ProcessResult run_stripesim(const std::vector<std::string>& arguments,
                                   const std::filesystem::path& folder = {}) {
    return run_process({.program = program(), .arguments = arguments, .folder = folder});
}

}  // namespace stripesim::test
