#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/observe/finding.hpp"

namespace stripesim {

struct Launch;

/// A finished run on a chip of any family, in each form that a command can give.
struct RunReport {
    std::vector<Finding> findings;
    /// The JSON result. Sweeps, checks and metrics read nothing else.
    std::function<nlohmann::json()> fields;
    std::function<std::string(bool verbose)> text;
    /// `expected` is what the command prints about the figures that the run was to meet.
    std::function<std::string(const std::string& expected)> page;
    /// Null on a chip that has no cores.
    std::shared_ptr<const Launch> launch;
};

RunReport report_of(Launch launch);

}  // namespace stripesim
