#pragma once

#include "sim/gpu/cures.hpp"

namespace stripesim {

/// A cure, and the whole scenario's figures with that cure alone.
struct TriedCure {
    Cure cure;
    /// Of the array's streams.
    int conflict_degree = 0;
    int channels_used = 0;
    double ns = 0;
    bool applied = false;
};

struct TunedArray {
    std::vector<std::size_t> streams;
    std::vector<TriedCure> cures;
};

struct GpuTuning {
    GpuRun before;
    std::vector<TunedArray> arrays = {};
    /// With the first cure of each array that helps the whole run, and with no expectations.
    Scenario scenario = {};
    GpuRun after = {};
};

/// Throws `UntunableScenario` if the scenario has an error finding, and `InputError`.
GpuTuning tune_gpu(const Scenario& scenario);

std::string tuning_text(const GpuTuning& tuning);
std::string tuning_json(const GpuTuning& tuning);

}  // namespace stripesim
