#include "sim/input/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/scope.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

const Names scenario_keys{"title", "max_cycles", "allow",   "params",  "chip",  "measure", "buffers",
                          "cbs",   "semaphores", "kernels", "streams", "tiles", "expect",  "capture"};

/// Keys that say the same thing in two ways. Setting one takes the other away.
constexpr std::pair<std::string_view, std::string_view> alternative_keys[] = {
    {"cores", "core_ranges"}, {"fill", "file"}, {"pages", "size"}, {"config", "processor"}};

std::string path_of_setting(const Value& root, const Setting& setting) {
    const Value* params = root.find("params");
    Names known = params ? params->keys() : Names{};
    const bool qualified = setting.key.starts_with("params.");
    const std::string key = qualified ? setting.key.substr(setting.key.find('.') + 1) : setting.key;
    const std::string first = key.substr(0, key.find_first_of(".["));
    const bool is_param = std::ranges::find(known, first) != known.end();
    const bool is_section =
        !qualified && first != "params" && std::ranges::find(scenario_keys, first) != scenario_keys.end();
    if (is_param && (first == key || !is_section)) return "params." + key;
    if (is_section) return key == "chip" ? "chip.preset" : key;
    if (first != key) known.insert(known.end(), scenario_keys.begin(), scenario_keys.end());
    throw InputError(location_of(setting),
                     fmt::format("the scenario has no param '{}'. {} Other keys take a dotted path, such as "
                                 "chip.clock_mhz or kernels.0.port.",
                                 first, suggest_name(first, known)));
}

void apply_to_scenario(Value& root, const Setting& setting) {
    const std::string path = path_of_setting(root, setting);
    Value& parent = apply_setting(root, path, setting);
    auto* table = parent.as<Value::Table>();
    const bool is_entry =
        std::ranges::count_if(path, [](char letter) { return letter == '.' || letter == '['; }) == 2;
    if (!table || !is_entry || path.starts_with("params.")) return;
    const std::string key = path.substr(path.rfind('.') + 1);
    for (const auto& [one, other] : alternative_keys) {
        if (key != one && key != other) continue;
        const std::string_view replaced = key == one ? other : one;
        std::erase_if(*table, [&](const Value::Entry& entry) { return entry.key == replaced; });
    }
}

Value absolute_path(const Field& field, const std::filesystem::path& folder) {
    if (!field.is_list()) return Value(std::filesystem::canonical(field.existing_path(folder)).string());
    Value::List paths;
    for (const Field& item : field.items()) paths.push_back(absolute_path(item, folder));
    return Value(std::move(paths));
}

/// Replaces the expression, if there is one, by its value, so that the paths inside it can be reached.
Value& opened(Value& value, const Field& field) {
    if (value.is_expression()) value = field.value();
    return value;
}

void make_paths_absolute(Value& root, const Scope& scope) {
    const auto rewrite = [&](Value& table, const Field& field, const Names& keys) {
        for (const std::string& key : keys) {
            if (field.has(key))
                *opened(table, field).find(key) = absolute_path(field.at(key), scope.folder());
        }
    };
    const auto chip = scope.root().find("chip");
    if (chip && names_a_chip_file(chip->text_or("preset", "")))
        rewrite(*root.find("chip"), *chip, {"preset"});
    if (const auto buffers = scope.root().find("buffers")) {
        Value& table = opened(*root.find("buffers"), *buffers);
        for (const std::string& name : buffers->keys())
            rewrite(*table.find(name), buffers->at(name), {"file"});
    }
    if (const auto capture = scope.root().find("capture"))
        rewrite(*root.find("capture"), *capture, {"state", "host_writes", "memory", "outputs", "builds"});
    if (const auto kernels = scope.root().find("kernels")) {
        const auto fields = kernels->items();
        Value::List& list = *opened(*root.find("kernels"), *kernels).as<Value::List>();
        for (std::size_t k = 0; k < fields.size(); ++k)
            rewrite(list[k], fields[k], {"source", "include_paths"});
    }
}

}  // namespace

Scenario load_scenario(const std::filesystem::path& file, const Settings& settings) {
    const Scenario scenario{file, {}, std::make_shared<const Value>(read_toml_file(file))};
    Field(scenario.root).allow_keys(scenario_keys);
    return with_settings(scenario, settings);
}

Scenario with_settings(const Scenario& scenario, const Settings& settings) {
    if (settings.empty()) return scenario;
    auto root = std::make_shared<Value>(*scenario.root);
    for (const Setting& setting : settings) apply_to_scenario(*root, setting);
    Scenario changed{scenario.file, scenario.settings, root};
    changed.settings.insert(changed.settings.end(), settings.begin(), settings.end());
    return changed;
}

std::optional<Setting> undone_setting(const Scenario& scenario, const Settings& earlier) {
    // A key has many spellings, but a setting that still holds changes nothing when it is applied again.
    for (auto first = earlier.end(); first != earlier.begin();) {
        --first;
        try {
            const Scenario again = with_settings(scenario, {first, earlier.end()});
            if (toml_document(*again.root) != toml_document(*scenario.root)) return *first;
        } catch (const InputError&) {
            return *first;
        }
    }
    return std::nullopt;
}

std::string scenario_text(const Scenario& scenario, const std::filesystem::path& folder) {
    if (folder == scenario.file.parent_path()) return toml_document(*scenario.root);
    return portable_scenario_text(scenario);
}

std::string portable_scenario_text(const Scenario& scenario) {
    Value root = *scenario.root;
    make_paths_absolute(root, Scope(scenario));
    return toml_document(root);
}

}  // namespace stripesim
