#include "sim/machine/chip_json.hpp"

#include <nlohmann/json.hpp>

#include "sim/presets/chip_constants.hpp"
#include "sim/support/system/value_json.hpp"

namespace stripesim {

nlohmann::json chip_json(const ChipSpec& chip) {
    ChipSpec copy = chip;
    nlohmann::json json = json_of(chip_constants(copy).values());
    json["preset"] = chip.name;
    return json;
}

}  // namespace stripesim
