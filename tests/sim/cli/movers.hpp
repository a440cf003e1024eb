#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// `--set` before each.
Words sets(const Words& settings);

/// A user's folder with `movers.toml` and its kernel, whose params choose how it behaves.
class Movers : public TempFolder {
public:
    /// `more` goes at the end of the scenario.
    explicit Movers(const std::string& more = "");

    ProcessResult run(const Words& arguments) const { return run_stripesim(arguments, path()); }
    /// What a command that must succeed writes with `--json -`.
    nlohmann::json json(const Words& arguments) const;
    /// The result of running the scenario with these settings.
    nlohmann::json result(const Words& settings) const {
        return json(Words{"run", "movers.toml"} + sets(settings));
    }
    std::string read(const std::string& name) const;
    bool has(const std::string& name) const { return std::filesystem::exists(path() / name); }
};

/// The line of the kernel that holds this text.
int mover_line(const std::string& text);

}  // namespace stripesim::test
