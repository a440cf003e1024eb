#include "sim/replay/other_chip.hpp"

#include <fmt/core.h>

#include <cmath>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/presets/presets.hpp"
#include "sim/replay/omissions.hpp"
#include "sim/replay/replay.hpp"

namespace stripesim {
namespace {

/// The one-core traces of both chips are predicted within this, and only they are likely to fit both floor
/// plans.
constexpr double usual_error = 0.04;

double miss_of(const Launch& launch, const Trace& trace) {
    return std::abs(static_cast<double>(launch.cycles() - trace.cycles)) /
           static_cast<double>(std::max<Cycle>(1, trace.cycles));
}

bool starts_at_first_core(const Trace& trace, const ChipSpec& chip) {
    return FloorPlan(chip.floor_plan).to_noc(LogicalCoord{0, 0}) == trace.riscs.front().tile;
}

std::optional<Launch> replay_on_other_architecture(const Trace& trace, const std::string& architecture,
                                                   const std::vector<std::string>& large_bytes) try {
    for (const std::string& name : preset_names()) {
        if (const ChipSpec chip = load_chip(name); chip.architecture != architecture)
            return replay(trace, chip, {.large_bytes = large_bytes});
    }
    return std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

std::optional<Finding> suspect_other_chip(const Trace& trace, const Launch& launch,
                                          const std::vector<std::string>& large_bytes) {
    const double miss = miss_of(launch, trace);
    const bool starts_here = starts_at_first_core(trace, launch.chip);
    if (starts_here && miss < 2 * usual_error) return std::nullopt;
    const auto other = replay_on_other_architecture(trace, launch.chip.architecture, large_bytes);
    if (!other || miss_of(*other, trace) > usual_error) return std::nullopt;
    if (miss < 2 * usual_error && !starts_at_first_core(trace, other->chip)) return std::nullopt;

    return trace_warning(
        trace, "trace-other-chip",
        fmt::format(
            "this trace may come from another chip: it fits a {}, where it is predicted within {:.1f}%",
            other->chip.architecture, 100 * miss_of(*other, trace)),
        "name the chip that recorded it with --chip");
}

}  // namespace stripesim
