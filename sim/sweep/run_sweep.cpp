#include "sim/sweep/run_sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "sim/cases/case_workers.hpp"
#include "sim/cases/run_case.hpp"
#include "sim/cases/verdict.hpp"
#include "sim/support/digest.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

void require_sensible_size(const SweepRequest& request) {
    auto cases = static_cast<double>(request.files.size());
    std::set<std::string> keys;
    for (const Settings& choices : request.alternatives) {
        cases *= static_cast<double>(choices.size());
        if (!keys.insert(choices.front().key).second) {
            throw InputError(
                fmt::format("--vary names {} twice: give all its values in one list", choices.front().key));
        }
    }
    if (cases > SweepRequest::most_cases) {
        throw InputError(fmt::format("this sweep has {} cases, and the limit is {}", figure(cases),
                                     with_commas(SweepRequest::most_cases)));
    }
}

/// A file's part of its cases' names: nothing if the settings tell them apart.
std::string file_label(const std::string& file, const SweepRequest& request) {
    if (request.files.size() == 1 && !request.alternatives.empty()) return "";
    const auto stem = [](const std::string& path) { return std::filesystem::path(path).stem().string(); };
    return std::ranges::count(request.files, stem(file), stem) == 1 ? stem(file) : file;
}

/// The last `--vary` changes fastest.
std::vector<SweepCase> combinations(const SweepRequest& request) {
    std::vector<SweepCase> cases;
    cases.reserve(request.files.size());
    for (const std::string& file : request.files)
        cases.push_back({file_label(file, request), file, request.settings});
    for (const Settings& choices : request.alternatives) {
        std::vector<SweepCase> wider;
        for (const SweepCase& base : cases) {
            for (const Setting& choice : choices) {
                SweepCase& entry = wider.emplace_back(base);
                entry.name += fmt::format("{}{}={}", base.name.empty() ? "" : " ", choice.key, choice.value);
                entry.settings.push_back(choice);
            }
        }
        cases = std::move(wider);
    }
    return cases;
}

/// It leaves out the folder, which may differ between the machines that share a sweep.
std::string identity_of(const SweepCase& entry) {
    std::string identity = std::filesystem::path(entry.file).filename().string();
    for (const Setting& setting : entry.settings) identity += "\n" + setting.key + "=" + setting.value;
    return identity + "\n";
}

std::vector<Expectation> probes_for(const std::string& file, const SweepRequest& request) {
    std::vector<Expectation> probes;
    for (const std::string& metric : request.metrics) {
        Expectation& probe = probes.emplace_back();
        probe.where.file = "--metric";
        probe.metric = metric;
    }
    for (const Expectation& expectation : own_expectations(load_scenario(file, request.settings))) {
        if (expectation.metric.empty()) probes.push_back(expectation);
    }
    return probes;
}

bool still_holds(const Outcome& outcome, const Case& task, const Method& method) {
    try {
        return outcome.failure.empty() && outcome.fingerprint == fingerprint_of(task, method);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Shard parse_shard(const std::string& text) {
    std::istringstream stream(text);
    int number = 0;
    int count = 0;
    char slash = 0;
    if (!(stream >> number >> slash >> count) || !stream.eof() || slash != '/' || number < 1 ||
        number > count) {
        throw InputError(fmt::format("--shard is '{}': it takes K/N with K from 1 to N, such as 2/8", text));
    }
    return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

Sweep run_sweep(const SweepRequest& request, const Sweep& earlier,
                const std::function<void(const Sweep&)>& grown) {
    require_sensible_size(request);
    std::map<std::string, std::vector<Expectation>> probes;
    for (const std::string& file : request.files) probes[file] = probes_for(file, request);
    std::map<std::string, const Outcome*> known;
    if (earlier.metrics == request.metrics) {
        for (const auto& [index, entry] : earlier.cases) known[identity_of(entry)] = &entry.outcome;
    }

    std::vector<SweepCase> all = combinations(request);
    Sweep sweep{"", all.size(), {}, request.metrics, {}};
    for (const Settings& choices : request.alternatives) sweep.varied.push_back(choices.front().key);
    for (const std::string& metric : request.metrics) sweep.id = digest(sweep.id + metric);
    for (const SweepCase& entry : all) sweep.id = digest(sweep.id + identity_of(entry));

    std::vector<Case> tasks;
    std::vector<std::size_t> task_index;
    const auto keep = [&](std::size_t index, Outcome outcome) {
        all[index].outcome = std::move(outcome);
        sweep.cases[index] = std::move(all[index]);
    };
    for (std::size_t index = request.shard.number - 1; index < all.size(); index += request.shard.count) {
        const Case task{all[index].file, all[index].settings, probes[all[index].file]};
        const auto before = known.find(identity_of(all[index]));
        if (before != known.end() && still_holds(*before->second, task, request.method)) {
            keep(index, *before->second);
        } else {
            tasks.push_back(task);
            task_index.push_back(index);
        }
    }
    run_cases(tasks, request.method, request.pool, [&](std::size_t task, Outcome outcome) {
        keep(task_index[task], std::move(outcome));
        grown(sweep);
    });
    return sweep;
}

}  // namespace stripesim
