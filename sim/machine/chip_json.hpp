#pragma once

#include <nlohmann/json_fwd.hpp>

#include "models/chip/chip_spec.hpp"

namespace stripesim {

/// Every constant of the chip, under the keys of a chip file.
nlohmann::json chip_json(const ChipSpec& chip);

}  // namespace stripesim
