#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace stripesim {

struct PoolOptions {
    /// How many workers run at once. 0 means one for each core that this process may use.
    int jobs = 0;
    /// Begins the progress line.
    std::string label = "Simulating";
};

/// A kind of work that a worker process does: from a request to its reply.
struct Job {
    const char* name;
    nlohmann::json (*serve)(const nlohmann::json& request);
};

/// Hears the reply to one request or, if `failure` is not empty, why there is none.
using Replied =
    std::function<void(std::size_t index, const nlohmann::json& reply, const std::string& failure)>;

/// Gives each request, in order, to a worker: this program again, which sees the same frozen inputs.
/// After Ctrl-C it stops those that are running and returns, and `interrupted()` is true.
void run_workers(const Job& job, const std::vector<nlohmann::json>& requests, const PoolOptions& options,
                 const Replied& replied);

/// The worker's side, `stripesim worker`: from its standard input to its standard output.
std::string serve_request(const std::string& input, const std::vector<Job>& jobs);

}  // namespace stripesim
