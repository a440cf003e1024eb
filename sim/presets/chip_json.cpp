#include "sim/presets/chip_json.hpp"

#include <nlohmann/json.hpp>

#include "sim/document/value_json.hpp"
#include "sim/presets/chip_constants.hpp"

namespace stripesim {

nlohmann::json chip_json(const ChipSpec& chip) {
    ChipSpec copy = chip;
    nlohmann::json json = json_of(chip_constants(copy).values());
    json["preset"] = chip.name;
    return json;
}

}  // namespace stripesim
