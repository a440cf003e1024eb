#pragma once

#include <optional>

#include "sim/report/run_report.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/study/case.hpp"

namespace stripesim {

struct Capture;

/// A scenario for a chip of any family, placed and compiled. Everything here throws `InputError`.
class PreparedRun {
public:
    /// The run is to keep these buffers, and those that the probes compare.
    PreparedRun(Scenario scenario, const Method& method, std::vector<Expectation> probes = {},
                std::vector<std::string> buffers = {});

    bool has_kernels() const { return program_ || capture_; }
    /// Null for a capture, and on a chip that runs no kernels.
    const Program* program() const { return program_ ? &*program_ : nullptr; }

    void disturb(unsigned seed);
    /// The kernels stay as they were built for the real chip.
    void relieve(ReliefKind kind);

    /// Of everything that decides the result.
    std::string fingerprint() const;

    /// Simulates it in this process.
    RunReport run(const WatchOptions& watch = {}) const;

    /// One for each probe. `fields` are the report's.
    std::vector<Reading> read(const RunReport& report, const nlohmann::json& fields) const;

private:
    Reading compare_buffers(const Expectation& probe, const RunReport& report) const;
    Reading read_metric(const Expectation& probe, const RunReport& report,
                        const nlohmann::json& fields) const;

    Scenario scenario_;
    Method method_;
    std::vector<Expectation> probes_;
    std::vector<std::string> buffers_;
    std::optional<Program> program_;
    Binaries binaries_;
    std::shared_ptr<Capture> capture_;
};

/// Runs a case in this process. Bad input is part of the outcome.
Outcome run_case(const Case& task, const Method& method);

}  // namespace stripesim
