#include "sim/presets/read_chip.hpp"

#include "sim/presets/chip_constants.hpp"
#include "sim/presets/firmware.hpp"

namespace stripesim {
namespace {

std::string chosen_firmware(const PresetFiles& files, const Field& overrides) {
    std::string firmware = "0";
    for (const Field& layer : files.layers) {
        if (layer.has("firmware")) firmware = read_firmware(layer.at("firmware"));
    }
    return overrides.has("firmware") ? read_firmware(overrides.at("firmware")) : firmware;
}

}  // namespace

ChipSpec read_chip(const PresetFiles& files, const Field& overrides, const Names& others) {
    ChipSpec chip;
    chip.name = files.name;
    Constants constants = chip_constants(chip);
    const std::string firmware = chosen_firmware(files, overrides);
    for (const Field& layer : files.layers) {
        constants.read(layer, {"extends", "firmware_before"});
        for (const Field& table : firmware_overrides(layer, firmware)) constants.read(table, {});
    }
    constants.read(overrides, others);
    constants.require_all(files.layers.back().where());
    check_chip(chip, constants);
    return chip;
}

}  // namespace stripesim
