#pragma once

#include "sim/input/interpreter.hpp"
#include "sim/input/scenario.hpp"
#include "sim/presets/preset_files.hpp"

namespace stripesim {

/// A scenario being read: its fields, and the names that their expressions see. These start as the params.
class Scope : public Interpreter {
public:
    explicit Scope(const Scenario& scenario);

    /// Fields must not outlive the scope.
    const Field& root() const { return root_; }
    /// What the scenario's paths are relative to.
    const std::filesystem::path& folder() const { return folder_; }

    /// The title, or else the name of the file.
    std::string title() const;
    /// Each param's value as `--set` would take it, in the order of the file.
    std::vector<std::pair<std::string, std::string>> params() const;
    /// The files of `chip.preset`.
    PresetFiles chip_files() const;

private:
    Field root_;
    std::filesystem::path folder_;
    std::string stem_;
};

}  // namespace stripesim
