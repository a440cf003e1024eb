#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace stripesim::test {

/// The `stripesim` program of this build.
std::filesystem::path program();

/// A path under the reference data, which lies in `shared/` beside the checkout and is not part of it.
/// Where it is absent this prints the line that makes CTest report a skip, and the test should return.
std::optional<std::filesystem::path> reference_data_or_skip(const std::filesystem::path& relative);

/// The Python of ttnn 0.60.1, or of the current release, which `./quickstart test` installs in `build/ttnn`.
/// Where it is absent this prints the same line.
std::optional<std::filesystem::path> ttnn_python_or_skip();
std::optional<std::filesystem::path> current_ttnn_python_or_skip();

/// Prints that line for a test that needs a program which is not installed.
void skip_for_want_of(const std::string& program);

}  // namespace stripesim::test
