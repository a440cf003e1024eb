#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "models/tensix/processor.hpp"
#include "sim/observe/op.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

enum class Severity : std::uint8_t { error, warning };

struct LaunchName {
    /// From 0.
    std::size_t index = 0;
    std::string name;
    PythonOp op = {};
};

/// Something that would go wrong on a card. The same mistake on many cores is one finding.
struct Finding {
    Severity severity = Severity::error;
    /// Stable and in kebab case, such as `cb-starved`: scripts match on it.
    std::string code;
    std::string message;
    /// In the user's source, not in the headers that it calls.
    SourceLocation where;
    /// Every core that it happened on, the first one first. The other fields describe that first time.
    std::vector<LogicalCoord> cores = {};
    std::optional<Processor> processor = {};
    /// Nothing in an untimed launch.
    std::optional<Cycle> cycle = 0;
    /// The other party to a race or a wait.
    std::optional<SourceLocation> other = {};
    std::string fix = {};
    /// In a program's run, the launch that it happened in.
    std::optional<LaunchName> launch = {};
};

}  // namespace stripesim
