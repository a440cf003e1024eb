#include "tests/support/paths.hpp"

#include <iostream>

#include "sim/support/data_folder.hpp"

namespace stripesim::test {
namespace {

std::optional<std::filesystem::path> existing_or_skip(const std::filesystem::path& path) {
    if (std::filesystem::exists(path)) return path;
    skip_for_want_of(path.string());
    return std::nullopt;
}

}  // namespace

std::filesystem::path program() { return STRIPESIM_PROGRAM; }

void skip_for_want_of(const std::string& program) { std::cout << "SKIPPED: needs " << program << '\n'; }

std::optional<std::filesystem::path> reference_data_or_skip(const std::filesystem::path& relative) {
    return existing_or_skip(data_folder().parent_path() / "shared" / relative);
}

std::optional<std::filesystem::path> ttnn_python_or_skip() {
    return existing_or_skip(data_folder() / "build/ttnn/bin/python");
}

std::optional<std::filesystem::path> current_ttnn_python_or_skip() {
    return existing_or_skip(data_folder() / "build/ttnn/current/bin/python");
}

}  // namespace stripesim::test
