#include "sim/presets/preset_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/support/data_folder.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_preset_layers = 8;

std::filesystem::path preset_folder(ChipFamily family) {
    return data_folder() / "scenarios" / (family == ChipFamily::gpu ? "chips/gpu" : "chips");
}

std::filesystem::path find_preset_file(const Field& preset, const std::filesystem::path& folder) {
    const std::string name = preset.text();
    if (names_a_chip_file(name)) return preset.existing_path(folder);
    Names known;
    for (const ChipFamily family : {ChipFamily::tensix, ChipFamily::gpu}) {
        for (const std::string& shipped : shipped_presets(family)) {
            if (same_name(name, shipped)) return preset_folder(family) / (shipped + ".toml");
            known.push_back(shipped);
        }
    }
    preset.fail(fmt::format("unknown preset '{}'. {} The path of a chip file is accepted too.", name,
                            suggest_name(name, known)));
}

}  // namespace

bool names_a_chip_file(std::string_view preset) { return preset.find_first_of("./") != preset.npos; }

Names shipped_presets(ChipFamily family) {
    Names names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(preset_folder(family), ignored)) {
        if (entry.path().extension() == ".toml" && !is_sidecar(entry))
            names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

PresetFiles read_preset_files(const Field& preset, const std::filesystem::path& folder) {
    std::filesystem::path file = find_preset_file(preset, folder);
    PresetFiles files;
    files.name = file.stem().string();
    while (true) {
        const Field layer(std::make_shared<const Value>(read_toml_file(file)));
        files.layers.insert(files.layers.begin(), layer);
        const auto base = layer.find("extends");
        if (!base) break;
        if (files.layers.size() == most_preset_layers) {
            base->fail(fmt::format("chip files extend each other in a circle, or past the limit of {} files",
                                   most_preset_layers));
        }
        file = find_preset_file(*base, file.parent_path());
    }
    if (files.layers.front().has("vendor")) files.family = ChipFamily::gpu;
    return files;
}

}  // namespace stripesim
