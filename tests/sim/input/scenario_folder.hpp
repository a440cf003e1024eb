#pragma once

#include "sim/scenario/place/place.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim::test {

/// A folder for scenarios that are read and placed but never run. It has an empty kernel, `k.cpp`.
class ScenarioFolder : public TempFolder {
public:
    ScenarioFolder() { write("k.cpp", ""); }

    Scenario load(const std::string& text, const std::vector<std::string>& settings = {}) const {
        Settings parsed;
        parsed.reserve(settings.size());
        for (const std::string& setting : settings) parsed.push_back(parse_setting(setting));
        return load_scenario(write("s.toml", text), parsed);
    }

    /// `text`, on the same line numbers, and then a p150-140 and one kernel with these keys.
    static std::string with_kernel(const std::string& text,
                                   const std::string& kernel_keys = "cores = [[0, 0]]") {
        return text + "\n[chip]\npreset = 'p150-140'\n[[kernels]]\nsource = 'k.cpp'\n" + kernel_keys + "\n";
    }

    Program placed(const std::string& text, const std::vector<std::string>& settings = {}) const {
        return place(load(with_kernel(text), settings));
    }

    Program placed_kernel(const std::string& kernel_keys, const std::string& text = "",
                          const std::vector<std::string>& settings = {}) const {
        return place(load(with_kernel(text, kernel_keys), settings));
    }
};

}  // namespace stripesim::test
