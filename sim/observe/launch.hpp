#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/chip/loads.hpp"
#include "sim/observe/analysis/best_rate.hpp"
#include "sim/observe/analysis/bottleneck.hpp"
#include "sim/observe/analysis/chip_map.hpp"
#include "sim/observe/finding.hpp"
#include "sim/observe/op.hpp"
#include "sim/observe/risc_result.hpp"
#include "sim/observe/traffic.hpp"

namespace stripesim {

/// From `start` up to but not including `end`.
struct CycleSpan {
    Cycle start = 0;
    Cycle end = 0;

    Cycle length() const { return end - start; }
    bool contains(Cycle cycle) const { return start <= cycle && cycle < end; }
};

/// One line that a kernel printed, without its newline.
struct Print {
    LogicalCoord core;
    Processor processor = Processor::brisc;
    Cycle cycle = 0;
    std::string text;
};

/// The pairs of distinct DRAM endpoints that took requests from one NoC and lie on one row.
struct SharedRows {
    /// A pair that is in use on both NoCs counts once.
    int count = 0;
    /// Such as "first: ports 0.0 and 4.0 on row 0"; empty if there is none.
    std::string first;
};

/// How a captured launch that has run alone compares with its run under `exec`.
struct CaptureCheck {
    Cycle cycles = 0;
    std::uint64_t output_bytes = 0;
    bool same_output = false;
};

/// What `later` adds to `earlier`, two snapshots of one chip.
Loads loads_between(const Loads& earlier, Loads later);

/// The record of one launch, from any host. Analysis and reports read nothing else.
struct Launch {
    explicit Launch(ChipSpec spec) : chip(std::move(spec)), map(chip) {}

    ChipSpec chip;
    ChipMap map;
    std::string title;
    /// It is a real program's, so advice must not speak of a scenario's keys.
    bool from_tt_metal = false;
    /// If so, the names of the kernels' source files. A RISC's `kernel` is a position here.
    std::vector<std::string> kernels;
    PythonOp op;
    /// If not, it has no span, traffic or loads, and its RISCs' cycles mean nothing.
    bool timed = true;
    /// That of its compute kernel, such as "HiFi2", if it is known.
    std::string math_fidelity;
    std::optional<CaptureCheck> captured;
    /// What the host made of its input: the params in their order, and the rest as the JSON result is to show
    /// it.
    std::vector<std::pair<std::string, std::string>> params;
    std::shared_ptr<const nlohmann::json> configuration;

    /// From the first entry to `kernel_main` to the last return, or to where the run stopped.
    CycleSpan span;
    /// The window of a steady-rate run, as far as the run reached it.
    std::optional<CycleSpan> window;

    Traffic traffic;
    /// The loads within `load_span()`.
    Loads loads;
    /// In the order of kernels, then cores.
    std::vector<RiscResult> riscs;
    std::vector<Finding> findings;
    std::vector<Print> prints;
    /// The final bytes of the buffers that were asked for, in page order.
    std::map<std::string, std::vector<std::uint8_t>> buffers;

    /// `analyse` works these out from the rest.
    Bottleneck bottleneck;
    /// They cover `load_span()`.
    std::vector<Phase> phases;
    /// Only if it holds the launch up.
    std::optional<Camping> camping;
    std::optional<Roofline> roofline;
    SharedRows shared_rows;
    std::optional<Bound> best_rate;

    void analyse();

    Cycle cycles() const { return span.length(); }
    double ns() const { return to_ns(cycles()); }
    double to_ns(Cycle cycles) const { return static_cast<double>(cycles) * 1000 / chip.clock_mhz; }
    CycleSpan load_span() const { return window.value_or(span); }
    /// All payload over the run's time, or the window's payload over its length.
    double gbps() const;
    bool has_errors() const;
};

}  // namespace stripesim
