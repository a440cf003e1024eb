#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/study/case.hpp"
#include "sim/study/pool.hpp"

namespace stripesim {

struct Relief {
    ReliefFacts facts;
    /// The share of the time saved; in a steady-rate run, of the time for each byte.
    double gain = 0;
    /// Why the gain is not known, if it is not.
    std::string problem = {};
};

struct ReliefRanking {
    /// The best first.
    std::vector<Relief> ranked;
    std::vector<Relief> unknown;
};

/// Reruns the case once for each resource that it uses, with that one relieved. `result` is the JSON of the
/// case as it is. After Ctrl-C, the gains that had not been measured are unknown.
ReliefRanking explain(const Case& task, const nlohmann::json& result, const Method& method, PoolOptions pool);
/// For a launch that cannot be rerun.
ReliefRanking unexplained(const std::string& reason);

/// Adds `relief`, and `relief_unknown` if there is any, to a result.
void add_explanation(nlohmann::json& result, const ReliefRanking& explanation);
std::string explanation_text(const ReliefRanking& explanation);
/// The best few, such as "channel saves 38.2%, link 4.5%".
std::string explanation_line(const ReliefRanking& explanation);

}  // namespace stripesim
