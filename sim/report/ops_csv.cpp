// The columns are those of process_ops_logs.py in ttnn 0.81.1, and the spans those of
// device_post_proc_config.py.
#include "sim/report/ops_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/report/table.hpp"

namespace stripesim {
namespace {

/// A row's cells, each after its heading.
using NamedCells = std::vector<std::pair<std::string, std::string>>;

void add_unknown(NamedCells& cells, std::initializer_list<const char*> headings) {
    for (const char* heading : headings) cells.emplace_back(heading, "");
}

/// The profiler writes Python's lists and dictionaries, with semicolons for their commas.
std::string python_collection(char open, const std::vector<std::string>& items, char close) {
    std::string text = fmt::format("{}{}{}", open, fmt::join(items, ", "), close);
    std::ranges::replace(text, ',', ';');
    return text;
}

std::string source_list(std::vector<std::string> sources) {
    for (std::string& source : sources) source = fmt::format("'{}'", source);
    return python_collection('[', sources, ']');
}

void add_identity(NamedCells& cells, const LaunchRow& launch, std::size_t index, const ChipSpec& chip) {
    const PythonOp& op = launch.op;
    std::vector<std::string> arguments;
    for (const auto& [name, value] : op.arguments)
        arguments.push_back(fmt::format("'{}': '{}'", name, value));
    cells.insert(cells.end(),
                 {{"OP CODE", op.device_op.empty() ? launch.name : op.device_op},
                  {"OP TYPE", "tt_dnn_device"},
                  {"GLOBAL CALL COUNT", std::to_string(index)},
                  {"DEVICE ID", "0"},
                  {"DEVICE ARCH", tt_metal_architecture(chip)},
                  {"ATTRIBUTES", arguments.empty() ? "" : python_collection('{', arguments, '}')},
                  {"MATH FIDELITY", launch.math_fidelity},
                  {"CORE COUNT", std::to_string(launch.cores())},
                  {"AVAILABLE WORKER CORE COUNT", op.grid_cores > 0 ? std::to_string(op.grid_cores) : ""}});
    add_unknown(cells, {"SUB DEVICE ID", "PARALLELIZATION STRATEGY"});
}

void add_times(NamedCells& cells, const LaunchRow& launch) {
    add_unknown(cells, {"HOST START TS", "HOST END TS", "HOST DURATION [ns]", "DEVICE FW START CYCLE",
                        "DEVICE FW END CYCLE", "OP TO OP LATENCY [ns]",
                        "OP TO OP LATENCY BR/NRISC START [ns]", "DEVICE FW DURATION [ns]"});
    const KernelDurations& durations = launch.durations;
    const std::vector<double>& cores = durations.by_core;
    const bool timed = launch.finished && !cores.empty();
    const auto add = [&](std::string_view what, std::optional<double> ns) {
        cells.emplace_back(fmt::format("DEVICE {} [ns]", what),
                           timed && ns ? std::to_string(std::llround(*ns)) : "");
    };
    add("KERNEL DURATION", launch.ns);
    add("KERNEL DURATION DM START", durations.from_data_movement);
    add("KERNEL DURATION PER CORE MIN", timed ? std::ranges::min(cores) : 0);
    add("KERNEL DURATION PER CORE MAX", timed ? std::ranges::max(cores) : 0);
    add("KERNEL DURATION PER CORE AVG",
        timed ? std::reduce(cores.begin(), cores.end()) / static_cast<double>(cores.size()) : 0);
    add("KERNEL FIRST TO LAST START", durations.first_to_last_start);
    for (std::size_t i = 0; const char* processor : {"BRISC", "NCRISC", "TRISC0", "TRISC1", "TRISC2"})
        add(fmt::format("{} KERNEL DURATION", processor), durations.by_processor.at(i++));
    add_unknown(cells, {"DEVICE ERISC KERNEL DURATION [ns]", "DEVICE COMPUTE CB WAIT FRONT [ns]",
                        "DEVICE COMPUTE CB RESERVE BACK [ns]", "DISPATCH TOTAL CQ CMD OP TIME [ns]",
                        "DISPATCH GO SEND WAIT TIME [ns]"});
}

void add_tensors(NamedCells& cells, const char* side, const std::vector<OpTensor>& tensors,
                 std::size_t most) {
    const auto from_end = [](const std::vector<std::uint32_t>& shape, std::size_t place) {
        return place <= shape.size() ? shape[shape.size() - place] : 1;
    };
    for (std::size_t i = 0; i < most; ++i) {
        const OpTensor tensor = i < tensors.size() ? tensors[i] : OpTensor{};
        const auto add = [&](std::string_view field, const std::string& text) {
            cells.emplace_back(fmt::format("{}_{}_{}", side, i, field), i < tensors.size() ? text : "");
        };
        for (std::size_t place = 4; const char axis : {'W', 'Z', 'Y', 'X'}) {
            add(fmt::format("{}_PAD[LOGICAL]", axis),
                fmt::format("{}[{}]", from_end(tensor.padded_shape, place), from_end(tensor.shape, place)));
            --place;
        }
        add("LAYOUT", tensor.layout);
        add("DATATYPE", tensor.dtype);
        add("MEMORY", tensor.memory == "HOST" ? tensor.memory : "DEV_0_" + tensor.memory);
    }
}

void add_kernels_and_loads(NamedCells& cells, const LaunchRow& launch) {
    const auto percentage = [&](double load) {
        return launch.finished ? fmt::format("{:.1f}", 100 * load) : "";
    };
    add_unknown(cells, {"METAL TRACE ID", "METAL TRACE REPLAY SESSION ID"});
    cells.emplace_back("COMPUTE KERNEL SOURCE", source_list(launch.compute_sources));
    add_unknown(cells, {"COMPUTE KERNEL HASH"});
    cells.emplace_back("DATA MOVEMENT KERNEL SOURCE", source_list(launch.data_movement_sources));
    add_unknown(cells,
                {"DATA MOVEMENT KERNEL HASH", "PROGRAM HASH", "PROGRAM CACHE HIT", "PM IDEAL [ns]",
                 "PM COMPUTE [ns]", "PM BANDWIDTH [ns]", "PM REQ I BW", "PM REQ O BW", "PM FPU UTIL (%)"});
    cells.emplace_back("NOC UTIL (%)", percentage(launch.link_load));
    add_unknown(cells, {"MULTICAST NOC UTIL (%)"});
    cells.emplace_back("DRAM BW UTIL (%)", percentage(launch.dram_load));
    add_unknown(cells, {"DRAM BW UTIL PER CTRL (%)", "ETH BW UTIL (%)", "NPE CONG IMPACT (%)"});
}

}  // namespace

std::string ops_csv(const std::vector<LaunchRow>& launches, const ChipSpec& chip) {
    // tt-perf-report looks these columns up whether or not any op has them.
    std::size_t inputs = 2;
    std::size_t outputs = 1;
    for (const LaunchRow& launch : launches) {
        inputs = std::max(inputs, launch.op.inputs.size());
        outputs = std::max(outputs, launch.op.outputs.size());
    }
    const auto cells_of = [&](const LaunchRow& launch, std::size_t index) {
        NamedCells cells;
        add_identity(cells, launch, index, chip);
        add_times(cells, launch);
        add_tensors(cells, "INPUT", launch.op.inputs, inputs);
        add_tensors(cells, "OUTPUT", launch.op.outputs, outputs);
        add_kernels_and_loads(cells, launch);
        return cells;
    };
    Table table;
    for (const auto& cell : cells_of(LaunchRow(Launch(chip)), 0)) table.columns.push_back({cell.first});
    for (std::size_t index = 0; index < launches.size(); ++index) {
        Table::Row& row = table.rows.emplace_back();
        for (const auto& cell : cells_of(launches[index], index)) row.emplace_back(cell.second);
    }
    return table_csv(table);
}

std::string tt_metal_architecture(const ChipSpec& chip) {
    return chip.architecture == "wormhole" ? "wormhole_b0" : chip.architecture;
}

}  // namespace stripesim
