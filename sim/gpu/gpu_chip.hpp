#pragma once

#include "models/gpu/gpu_spec.hpp"
#include "sim/input/interpreter.hpp"
#include "sim/presets/preset_files.hpp"

namespace stripesim {

struct GpuChip {
    std::string name;
    std::string vendor;
    /// Where its channel map comes from.
    std::string note;
    gpu::GpuSpec spec;
    /// Everything above but the name, under the keys of a chip file.
    Value constants;
};

/// The chip of these files, with the keys of a scenario's `[chip]` laid over it. A map that is an expression
/// keeps `interpreter`, and throws `InputError` from `locate` if the expression goes wrong.
GpuChip read_gpu_chip(const PresetFiles& files, const Field& overrides,
                      const std::shared_ptr<Interpreter>& interpreter);

/// A shipped preset or a chip file, as it stands.
GpuChip load_gpu_chip(const std::string& preset);

}  // namespace stripesim
