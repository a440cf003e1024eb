#include "sim/study/score/silicon_data.hpp"

#include "sim/replay/trace.hpp"
#include "sim/study/score/op_rows.hpp"
#include "sim/study/score/table_rows.hpp"
#include "sim/support/files.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

bool is_in_folder(const std::filesystem::path& file, const std::string& name) {
    return same_name(std::filesystem::absolute(file).lexically_normal().parent_path().filename().string(),
                     name);
}

std::optional<MeasuredBoard> board_of(const std::filesystem::path& file) {
    for (const MeasuredBoard& board :
         {MeasuredBoard{"blackhole", "p100", 11, 10}, {"wormhole", "n300", 8, 8}}) {
        if (is_in_folder(file, board.chip)) return board;
    }
    return std::nullopt;
}

Measurement trace_measurement(const std::filesystem::path& file, const MeasuredBoard& board) {
    const Trace trace = read_trace(file);
    const bool one_core = is_one_core_trace(file);
    Measurement measurement;
    measurement.set = one_core ? DataSet::one_core_traces : DataSet::multi_core_traces;
    measurement.chip = board.chip;
    measurement.family = one_core ? "one-core traces" : "multi-core traces";
    measurement.where = {file};
    measurement.experiment = {file, board.preset};
    measurement.fitted = true;
    measurement.measured_cycles = static_cast<double>(trace.cycles);
    return measurement;
}

}  // namespace

bool is_one_core_trace(const std::filesystem::path& file) {
    return file.filename().string().starts_with("one_core");
}

SiliconData find_silicon_data(const std::filesystem::path& folder) {
    SiliconData data;
    for (const std::filesystem::path& file : files_under(folder, ".csv")) {
        const auto board = board_of(file);
        if (!board && !is_in_folder(file, "ops")) continue;
        const std::size_t before = data.measurements.size();
        for (const CsvRow& row : read_csv(file)) {
            std::vector<Measurement> found;
            if (board) found = measurements_in(file.stem(), row, *board);
            if (!board && is_op_row(row)) found = {op_measurement(row)};
            for (const Measurement& measurement : found) {
                if (measurement.measured_cycles <= 0)
                    throw InputError(row.where, "the measured time must be above 0");
                data.measurements.push_back(measurement);
            }
        }
        if (board && data.measurements.size() == before) data.other_files.push_back(file);
    }
    for (const std::filesystem::path& file : files_under(folder, ".json")) {
        if (const auto board = board_of(file)) data.measurements.push_back(trace_measurement(file, *board));
    }
    if (data.measurements.empty()) {
        throw InputError(
            {folder},
            "it has no known table (.csv) or trace (.json) in a folder named blackhole, wormhole or ops");
    }
    return data;
}

}  // namespace stripesim
