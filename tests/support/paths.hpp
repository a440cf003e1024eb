#pragma once

#include <filesystem>
#include <optional>

namespace stripesim::test {

/// The `stripesim` program of this build.
std::filesystem::path program();

/// A path under the reference data, which lies in `shared/` beside the checkout and is not part of it.
/// Where it is absent this prints the line that makes CTest report a skip, and the test should return.
std::optional<std::filesystem::path> reference_data_or_skip(const std::filesystem::path& relative);

}  // namespace stripesim::test
