#pragma once

#include <cstdint>
#include <string>

#include "models/chip/chip_spec.hpp"

namespace stripesim {

/// What is fused, as tt-umd counts it: a bit for each row or column of Tensix in NoC 0's order, and for each
/// DRAM group.
struct HarvestingMasks {
    std::uint32_t tensix = 0;
    std::uint32_t dram = 0;
};

/// Throws `InputError` for harvesting that tt-metal does not know.
HarvestingMasks harvesting_masks(const ChipSpec& chip);

/// The YAML that describes the whole die to tt-metal. Harvesting is told apart from it, as on a card.
/// It lists no Ethernet tile, since tt-metal would load firmware into each, and the model has none.
std::string soc_descriptor(const ChipSpec& chip);

}  // namespace stripesim
