#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "sim/support/document/value.hpp"

namespace stripesim {

/// Throws `InputError`.
Value read_toml_file(const std::filesystem::path& file);

/// Nothing if the text is not one TOML value.
std::optional<Value> parse_toml_value(std::string_view text);

}  // namespace stripesim
