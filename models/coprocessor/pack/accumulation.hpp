#pragma once

#include <cstdint>
#include <span>

#include "models/coprocessor/state/data_format.hpp"
#include "models/support/generation.hpp"

namespace stripesim::coprocessor::pack {

/// Puts packed bytes into as many of L1, a multiple of 16.
using Store = void (*)(std::span<std::uint8_t> l1, std::span<const std::uint8_t> packed);

void overwrite(std::span<std::uint8_t> l1, std::span<const std::uint8_t> packed);

/// The addition that L1's port does for this format.
Store accumulator_of(Generation generation, DataFormat format, bool is_unsigned);

}  // namespace stripesim::coprocessor::pack
