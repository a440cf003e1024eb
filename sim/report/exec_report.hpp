#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "models/chip/chip_spec.hpp"
#include "sim/observe/finding.hpp"
#include "sim/observe/op.hpp"
#include "sim/report/trace/trace_format.hpp"

namespace stripesim {

struct Launch;

/// The result of a program's run, gathered launch by launch. It keeps only what the chosen outputs need, and
/// each of them can be asked for at any time.
class ExecReport {
public:
    struct Wanted {
        bool json = false;
        bool page = false;
        bool trace = false;
        bool npe = false;
        TraceFormat trace_format = TraceFormat::json;
        bool times = true;
    };

    /// `title` is the command.
    ExecReport(const ChipSpec& chip, std::string title, Wanted wanted);
    ~ExecReport();

    /// Whether launches have to keep each wait, and each transfer.
    bool needs_timelines() const;
    bool needs_transfers() const;
    bool needs_times() const;
    std::size_t launches() const;
    /// Returns the launch's line for the terminal.
    std::string add(Launch launch);
    /// The same for a launch that takes its figures and findings from an earlier one.
    std::string add_repeat(std::size_t original, PythonOp op);
    /// Those of the last launch, if there are any.
    void add_outputs(std::vector<OpTensor> outputs);
    /// What `--explain` found of a launch: more fields for its JSON, and a phrase. Returns a line for the
    /// terminal.
    std::string add_relief(std::size_t index, const nlohmann::json& fields, std::string phrase);
    /// A finding that belongs to no launch.
    void add(const Finding& finding);

    bool has_errors() const;
    /// The closing line: how many launches there were, and their time.
    std::string summary() const;
    std::string json() const;
    std::string page() const;
    std::string trace() const;
    std::string sarif() const;
    std::string ops_table() const;
    std::string npe() const;
    /// A line for each output that could not hold the whole run.
    std::vector<std::string> warnings() const;

private:
    struct Kept;
    std::unique_ptr<Kept> kept_;
};

}  // namespace stripesim
