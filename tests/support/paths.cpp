#include "tests/support/paths.hpp"

#include <iostream>

#include "sim/support/data_folder.hpp"

namespace stripesim::test {

std::filesystem::path program() { return STRIPESIM_PROGRAM; }

void skip_for_want_of(const std::string& program) { std::cout << "SKIPPED: needs " << program << '\n'; }

std::optional<std::filesystem::path> reference_data_or_skip(const std::filesystem::path& relative) {
    const auto path = data_folder().parent_path() / "shared" / relative;
    if (std::filesystem::exists(path)) return path;
    skip_for_want_of(path.string());
    return std::nullopt;
}

}  // namespace stripesim::test
