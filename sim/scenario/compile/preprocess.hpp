#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "sim/scenario/compile/recipe.hpp"
#include "sim/support/system/stamps.hpp"

namespace stripesim {

struct Preprocessed {
    /// As far as it got.
    std::string text;
    /// What the compiler printed, if it failed.
    std::optional<std::string> failure;
    /// The files that were read, apart from generated ones.
    std::set<std::filesystem::path> files;
    /// While these hold, the recipe gives the same text. Nothing if no stamps can show that.
    std::optional<Stamps> stamps;
};

/// `libraries` is the compiler's `library_arguments`.
Preprocessed preprocess(const Recipe& recipe, const Arguments& libraries);

}  // namespace stripesim
