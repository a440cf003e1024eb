#pragma once

#include "sim/gpu/gpu_run.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

/// `text` starts on line 3, inside `[chip]`.
inline std::string gpu_text(const std::string& preset, const std::string& text) {
    return "[chip]\npreset = '" + preset + "'\n" + text;
}

inline GpuRun run_on_gpu(const std::string& preset, const std::string& text,
                         const std::vector<std::string>& settings = {}) {
    return run_gpu_scenario(ScenarioFolder().load(gpu_text(preset, text), settings));
}

}  // namespace stripesim::test
