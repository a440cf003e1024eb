#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// The spans that tt-metal's profiler takes from a launch, in ns. Each runs from a first start to a last end.
struct KernelDurations {
    std::array<std::optional<double>, processor_count> by_processor;
    std::vector<double> by_core;
    std::optional<double> from_data_movement;
    double first_to_last_start = 0;
};

/// What is kept of every launch of a program.
struct LaunchRow {
    explicit LaunchRow(const Launch& launch);

    std::string name;
    PythonOp op;
    std::string math_fidelity;
    std::vector<std::string> compute_sources;
    std::vector<std::string> data_movement_sources;
    double ns = 0;
    KernelDurations durations;
    /// The mean load on the links, and the share of the channels' peak rate.
    double link_load = 0;
    double dram_load = 0;
    bool finished = false;
    bool timed = true;
    /// The earlier launch that all of its figures come from.
    std::optional<std::size_t> reused_from;
    Bottleneck bottleneck;
    /// With `--explain`, such as "channel saves 38.2%, link 4.5%".
    std::string relief;

    long long cores() const { return std::ssize(durations.by_core); }
};

/// The bytes that all of the live DRAM channels can move in a cycle.
double peak_dram_bytes_per_cycle(const Launch& launch);

/// Such as `ttnn.conv2d: Halo`; without an op, the name of the launch's kernel.
std::string describe_op(const PythonOp& op, const std::string& kernel);
/// Such as `64x256, 256x32 → 64x32`.
std::string describe_shapes(const PythonOp& op);
/// Such as `64x256 BFLOAT16 TILE DRAM_INTERLEAVED`.
std::string describe_tensor(const OpTensor& tensor);

}  // namespace stripesim
