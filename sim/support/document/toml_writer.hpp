#pragma once

#include <string>

#include "sim/support/document/value.hpp"

namespace stripesim {

/// A value as TOML on one line.
std::string inline_toml(const Value& value);

/// A table as a TOML file. Unlike toml++'s own output it keeps the order of the keys, which decides where
/// buffers are allocated.
std::string toml_document(const Value& root);

}  // namespace stripesim
