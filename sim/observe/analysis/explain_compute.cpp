#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/observe/analysis/explain.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A unit that is busy for less of its kernel's time mostly waits for instructions, or for another unit.
constexpr double well_fed_share = 0.5;

struct BusyUnit {
    const char* name;
    double cycles;
    const char* advice;
};

}  // namespace

Bottleneck explain_compute(const ComputePace& pace, const Launch& whole) {
    const CoprocessorLoad& load =
        *std::ranges::find(whole.loads.coprocessors, pace.tile, &CoprocessorLoad::tile);
    const std::array units{
        BusyUnit{"matrix unit", load.matrix, "Try a lower math fidelity, or more cores."},
        BusyUnit{"vector unit", load.vector, "Try the function's approximate mode, or more cores."},
        BusyUnit{"unpacker", std::ranges::max(load.unpackers),
                 "Try a narrower input format such as bfloat8_b, larger subblocks, or more cores."},
        BusyUnit{"packer", load.packers,
                 "Try a narrower output format, fewer partial results, or more cores."}};
    const BusyUnit unit = std::ranges::max(units, {}, &BusyUnit::cycles);
    const double busy = load_of(whole, unit.cycles);
    const std::string where = "the compute kernel of " + whole.map.tile_name(pace.tile);
    return {BottleneckKind::compute,
            where,
            pace.working(),
            fmt::format("The launch is compute-bound: {} is at work {} of the time.", where,
                        percent(pace.working())),
            busy >= well_fed_share * pace.working()
                ? unit.advice
                : "No unit is full: try more tiles between the kernel's waits and inits, or more cores.",
            fmt::format("Its busiest unit, the {}, is {} busy over the launch.", unit.name, percent(busy)),
            {pace.tile}};
}

}  // namespace stripesim
