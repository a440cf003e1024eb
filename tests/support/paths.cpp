#include "tests/support/paths.hpp"

#include <iostream>

#include "sim/support/data_folder.hpp"

namespace stripesim::test {

std::filesystem::path program() { return STRIPESIM_PROGRAM; }

std::optional<std::filesystem::path> reference_data_or_skip(const std::filesystem::path& relative) {
    const auto path = data_folder().parent_path() / "shared" / relative;
    if (std::filesystem::exists(path)) return path;
    std::cout << "SKIPPED: needs " << path << '\n';
    return std::nullopt;
}

}  // namespace stripesim::test
