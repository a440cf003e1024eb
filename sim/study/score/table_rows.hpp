#pragma once

#include "sim/study/score/csv_table.hpp"
#include "sim/study/score/measurement.hpp"

namespace stripesim {

/// A board that Tenstorrent measured: its preset, and the cores that dispatch left to the kernels.
struct MeasuredBoard {
    std::string chip;
    std::string preset;
    int width = 0;
    int height = 0;
};

/// The experiments behind one row of the table of this name; none if we have no port of its kernel.
std::vector<Measurement> measurements_in(const std::string& table, const CsvRow& row,
                                         const MeasuredBoard& board);

}  // namespace stripesim
