#include "sim/presets/presets.hpp"

#include "sim/presets/read_chip.hpp"

namespace stripesim {

std::vector<std::string> preset_names() { return shipped_presets(ChipFamily::tensix); }

ChipSpec load_chip(const std::string& preset, const Settings& overrides) {
    const PresetFiles files = read_preset_files(Field(std::make_shared<const Value>(preset)), {});
    if (files.family != ChipFamily::tensix) {
        throw InputError("'" + preset +
                         "' is a GPU; expected a Tenstorrent chip: " + list_names(preset_names()));
    }
    const auto table = std::make_shared<Value>(Value::Table{});
    const std::string_view prefix = "chip.";
    for (const Setting& setting : overrides) {
        apply_setting(*table, setting.key.substr(setting.key.starts_with(prefix) ? prefix.size() : 0),
                      setting);
    }
    return read_chip(files, Field(table, "chip"), {});
}

}  // namespace stripesim
