#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stripesim {

/// Such as "the register at 0xffb11004 (TDMA)"; nothing where a Tensix has no registers.
std::optional<std::string> register_name(std::uint64_t address);

}  // namespace stripesim
