#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "sim/support/document/setting.hpp"

namespace stripesim {

class Value;

/// A scenario file with its settings applied. Its expressions are not yet evaluated. Cheap to copy.
struct Scenario {
    std::filesystem::path file;
    Settings settings;
    std::shared_ptr<const Value> root;
};

/// Throws `InputError`, as does everything else that reads a scenario.
Scenario load_scenario(const std::filesystem::path& file, const Settings& settings = {});

/// The same scenario with more settings.
Scenario with_settings(const Scenario& scenario, const Settings& settings);

/// One of `earlier`, which the scenario was given, that its later settings have undone in whole or in part.
std::optional<Setting> undone_setting(const Scenario& scenario, const Settings& earlier);

/// The scenario as TOML, settings included, with its paths made good for a file in `folder`.
std::string scenario_text(const Scenario& scenario, const std::filesystem::path& folder);

/// The same with every path absolute, for a file that can be moved to any folder.
std::string portable_scenario_text(const Scenario& scenario);

/// The scenario does not run cleanly as it is given, so there is nothing to improve on.
class UntunableScenario : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace stripesim
