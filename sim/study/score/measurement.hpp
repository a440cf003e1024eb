#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/support/document/setting.hpp"

namespace stripesim {

/// The bodies of data that are scored apart.
enum class DataSet : std::uint8_t {
    multi_core_traces,
    one_core_traces,
    estimator,
    arbitration,
    other_tables,
    ops,
    /// Ops whose measured kernels are not, or may not be, those that run here.
    unscored_ops
};

/// How the cycles of a run are read from the zone that each RISC times.
enum class Timing : std::uint8_t { median, first_start_to_last_end, one_risc };

/// How to predict a measurement: a trace to replay, or a scenario in `scenarios/silicon/` to run.
struct Experiment {
    std::string file;
    std::string preset;
    Settings settings = {};
    Timing timing = Timing::median;
    std::size_t risc = 0;
};

/// A call of ttnn's that launches one program.
struct OpCall {
    std::string id;
    std::string call;
    int grid_columns = 0;
    int grid_rows = 0;
    double clock_mhz = 0;
};

/// One figure from a card, and the prediction of it.
struct Measurement {
    DataSet set = DataSet::estimator;
    std::string chip;
    std::string family;
    SourceLocation where;
    Experiment experiment;
    std::uint32_t transfer_bytes = 0;
    /// What all cores send or fetch.
    double total_bytes = 0;
    /// How many times as much the row moves as its experiment, which for a large row is only a window of it.
    double scale = 1;
    /// Whether it is in the part of the data that constants were fitted to.
    bool fitted = false;
    double measured_cycles = 0;
    std::optional<double> predicted_cycles = {};
    /// In place of the experiment's file.
    std::optional<OpCall> op = {};

    double error() const { return predicted_cycles.value_or(0) / measured_cycles - 1; }
};

}  // namespace stripesim
