#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

/// Bytes of L1, or of DRAM behind one of its endpoints.
struct Extent {
    NocCoord tile;
    std::uint64_t address = 0;
    std::vector<std::uint8_t> bytes;
};

using MemoryImage = std::vector<Extent>;

/// A block that comes again, as a kernel does in each L1, is stored once. Equal images give equal bytes.
std::string flatten(const MemoryImage& image);
/// Throws `BadArchive`, as `inflated` does.
MemoryImage unflatten(std::string_view flat);

std::string deflated(std::string_view bytes);
std::string inflated(std::string_view file);

}  // namespace stripesim
