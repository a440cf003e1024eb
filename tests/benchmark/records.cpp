#include "tests/benchmark/records.hpp"

#include <fmt/core.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "sim/support/figures.hpp"
#include "sim/support/system/process.hpp"

namespace stripesim::benchmark {

Records::Records(Arguments programs) : programs_(std::move(programs)) {
    for (const char* heading : {"ms", "M flit-hops/s", "M instructions/s", "peak MiB"})
        costs_.columns.push_back({heading, true});
    if (programs_.size() > 1) costs_.columns.push_back({"other build, ms", true});
}

void Records::start_round() {
    costs_.rows.clear();
    ratios_.rows.clear();
}

Cost Records::measure(const std::string& name, const std::vector<Arguments>& commands) {
    std::vector<Cost> costs(programs_.size());
    Work total;
    for (const Arguments& command : commands) {
        const Work& work = work_of(command);
        total = {total.flit_hops + work.flit_hops, total.instructions + work.instructions};
        for (std::size_t build = 0; build < programs_.size(); ++build) {
            const Cost cost = fastest(programs_[build], command);
            costs[build] = {costs[build].seconds + cost.seconds,
                            std::max(costs[build].peak_mib, cost.peak_mib)};
        }
    }
    const auto count = static_cast<double>(commands.size());
    const auto rate = [&](double work) { return work < 1e5 ? "" : figure(work / costs[0].seconds / 1e6); };
    costs_.rows.push_back({name, figure(costs[0].seconds / count * 1000), rate(total.flit_hops),
                           rate(total.instructions), fmt::format("{:.0f}", costs[0].peak_mib)});
    if (costs.size() > 1) costs_.rows.back().emplace_back(figure(costs[1].seconds / count * 1000));
    return {costs[0].seconds / count, costs[0].peak_mib};
}

double Records::seconds_in_process(const std::string& name, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    double& best = in_process_.try_emplace(name, seconds).first->second;
    return best = std::min(best, seconds);
}

void Records::ratio(const char* name, double value, const char* target) {
    ratios_.rows.push_back({name, fmt::format("{:.2f}", value), target});
}

/// The run that counts the work also fills the cache.
const Records::Work& Records::work_of(const Arguments& command) {
    const auto [entry, is_new] = work_.try_emplace(command);
    Work& work = entry->second;
    if (!is_new) return work;
    const auto result =
        nlohmann::json::parse(run_process({programs_[0], command + Arguments{"--json", "-"}}).out);
    for (const auto& link : result.value("links", nlohmann::json::array()))
        work.flit_hops += link["flits"].get<double>();
    for (const auto& risc : result.value("riscs", nlohmann::json::array()))
        work.instructions += risc["instructions"].get<double>();
    return work;
}

/// A short command runs several times in a round. Memory is that of the first run: Linux gives a child a peak
/// of at least its parent's, and this process grows.
Cost Records::fastest(const std::string& program, const Arguments& command) {
    const Arguments key = Arguments{program} + command;
    for (double spent = 0; spent < 0.1;) {
        const Cost cost = time_process(program, command);
        spent += cost.seconds;
        Cost& best = processes_.try_emplace(key, cost).first->second;
        best.seconds = std::min(best.seconds, cost.seconds);
    }
    return processes_.at(key);
}

}  // namespace stripesim::benchmark
