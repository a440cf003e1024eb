#pragma once

#include <optional>
#include <string_view>

namespace stripesim {

/// If a header's path belongs to a part of tt-metal that is not simulated, the sentence that says what to do.
std::optional<std::string_view> unsupported_header(std::string_view path, bool is_dataflow);

/// The same for a name that is not declared.
std::optional<std::string_view> unsupported_name(std::string_view name, bool is_dataflow);

}  // namespace stripesim
