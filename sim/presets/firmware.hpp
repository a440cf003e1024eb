#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/support/document/field.hpp"

namespace stripesim {

/// A version such as "19.2", in quotes or not.
std::string read_firmware(const Field& field);

/// Its parts, the major one first, in today's numbering.
using FirmwareVersion = std::array<unsigned, 4>;
FirmwareVersion firmware_version(const std::string& firmware);

/// The tables under a chip file's `firmware_before` that hold for this version, the oldest last.
std::vector<Field> firmware_overrides(const Field& chip_file, const std::string& firmware);

}  // namespace stripesim
