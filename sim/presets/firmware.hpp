#pragma once

#include <string>
#include <vector>

#include "sim/support/document/field.hpp"

namespace stripesim {

/// A version such as "19.2", in quotes or not.
std::string read_firmware(const Field& field);

/// The tables under a chip file's `firmware_before` that hold for this version, the oldest last.
std::vector<Field> firmware_overrides(const Field& chip_file, const std::string& firmware);

}  // namespace stripesim
