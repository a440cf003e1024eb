#pragma once

#include "sim/study/score/csv_table.hpp"
#include "sim/study/score/measurement.hpp"

namespace stripesim {

inline bool is_op_row(const CsvRow& row) { return row.find("call") != nullptr; }

/// Throws `InputError`.
Measurement op_measurement(const CsvRow& row);

}  // namespace stripesim
