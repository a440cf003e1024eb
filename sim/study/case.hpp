#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/noc/noc_spec.hpp"
#include "sim/report/json/summary.hpp"
#include "sim/study/expectation.hpp"
#include "sim/study/explain/relieve.hpp"

namespace stripesim {

/// How to simulate. Neither changes a time.
struct Method {
    Stepping stepping = Stepping::fast;
    bool check = true;
};

/// One simulation to be done, and what to read from its result.
struct Case {
    std::string file;
    Settings settings;
    /// Only each one's metric, or its two buffers, matter here: `settings` has its `with` already.
    std::vector<Expectation> probes = {};
    /// Unless it is 0, start times and refresh are disturbed by this seed.
    unsigned seed = 0;
    /// The resource that is made faster than the chip's.
    ReliefKind relief = ReliefKind::none;
};

/// The range of a case's results, over the run as given and its disturbed reruns.
struct Spread {
    int runs = 0;
    double least_ns = 0;
    double most_ns = 0;
    double least_gbps = 0;
    double most_gbps = 0;
    /// Why a rerun had no result, if one had none.
    std::string problem;
};

/// A metric's value; or for two buffers, 1 if they are equal and otherwise 0.
struct Reading {
    std::optional<double> value;
    /// Why there is no value, or where the buffers differ.
    std::string note;
};

/// How a case ended.
struct Outcome {
    /// Why there is no result; empty if there is one.
    std::string failure;
    bool bad_input = false;
    Summary summary;
    /// One for each probe.
    std::vector<Reading> readings;
    /// Of everything that decides the result, to tell later whether it still holds.
    std::string fingerprint;
    std::optional<Spread> spread = {};

    /// The failure, or else the kernels' first error, or else an empty string.
    std::string problem() const { return failure.empty() ? summary.first_error() : failure; }
};

}  // namespace stripesim
