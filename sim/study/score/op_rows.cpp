#include "sim/study/score/op_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "models/chip/chip_spec.hpp"
#include "sim/presets/presets.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

/// The presets' constants say which they were fitted to.
constexpr auto fitted_op_families = std::to_array<std::string_view>({"matmul", "norm", "slice", "unary"});

/// A traced period includes the gap between two launches. The data bounds that by 0.6 µs and, on Wormhole and
/// Blackhole, by 3.8 and 2.0 µs. These are the middles.
double kernel_ns_of(const CsvRow& row, const std::string& architecture) {
    if (same_name(row.text("metric"), "kernel_ns")) return row.number("value");
    if (same_name(row.text("metric"), "traced_period_ns"))
        return row.number("value") - (architecture == "wormhole" ? 2200 : 1300);
    throw InputError(row.where, fmt::format("'metric' is '{}'; expected kernel_ns or traced_period_ns",
                                            row.text("metric")));
}

}  // namespace

Measurement op_measurement(const CsvRow& row) {
    OpCall op{row.text("id"), row.text("call"), 0, 0, row.number("clock_mhz")};
    std::istringstream grid(row.text("grid"));
    if (char by = 0; !(grid >> op.grid_columns >> by >> op.grid_rows) || !grid.eof())
        throw InputError(row.where, fmt::format("'grid' is '{}'; expected columns and rows, such as 8x8",
                                                row.text("grid")));

    Measurement measurement;
    std::string& preset = measurement.experiment.preset = row.text("chip");
    // Older firmware leaves a p150 all its cores.
    if (same_name(preset, "p150") && op.grid_columns > 12) preset = "p150-140";
    measurement.experiment.settings = {{"chip.clock_mhz", row.text("clock_mhz"), row.where}};
    measurement.chip = load_chip(preset, measurement.experiment.settings).architecture;
    measurement.set = same_name(row.text("same_kernels"), "yes") ? DataSet::ops : DataSet::unscored_ops;
    measurement.family = "ops, " + row.text("family");
    measurement.where = row.where;
    measurement.fitted = std::ranges::count(fitted_op_families, row.text("family")) > 0;
    measurement.measured_cycles = kernel_ns_of(row, measurement.chip) * op.clock_mhz / 1000;
    measurement.op = std::move(op);
    return measurement;
}

}  // namespace stripesim
