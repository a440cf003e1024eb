#include "sim/study/sweep/run_sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "sim/machine/source_paths.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/study/frozen_inputs.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/run_case.hpp"
#include "sim/study/verdict.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/digest.hpp"
#include "sim/support/system/version.hpp"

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

bool still_holds(const SweepCase& entry, const Method& method) {
    try {
        return !interrupted() &&
               entry.outcome.fingerprint ==
                   PreparedRun(load_scenario(entry.file, entry.settings), method).fingerprint();
    } catch (const InputError&) {
        return false;
    }
}

/// Gives each of `all` its earlier result, if it has one, and returns the results that are left over.
std::vector<SweepCase> share_out(const Sweep& earlier, std::vector<SweepCase>& all,
                                 const SweepRequest& request) {
    std::multimap<std::string, SweepCase*> wanted;
    for (SweepCase& entry : all) wanted.emplace(identity_of(entry), &entry);
    std::vector<SweepCase> others;
    for (const auto& [index, entry] : earlier.cases) {
        if (!entry.outcome.failure.empty()) continue;
        const auto same = wanted.lower_bound(identity_of(entry));
        if (same == wanted.end() || same->first != identity_of(entry)) {
            others.push_back(entry);
            continue;
        }
        if (earlier.metrics == request.metrics) same->second->outcome = entry.outcome;
        wanted.erase(same);
    }
    return others;
}

/// Its old name may leave out a file or a `--set` that sets it apart from the sweep's own cases.
std::string carried_name(const SweepCase& entry, const SweepRequest& request) {
    const bool same_base =
        std::ranges::count(request.files, entry.file) > 0 &&
        entry.settings.size() >= request.settings.size() &&
        std::equal(request.settings.begin(), request.settings.end(), entry.settings.begin());
    std::string name = same_base ? file_label(entry.file, request) : "earlier: " + entry.file;
    for (std::size_t k = same_base ? request.settings.size() : 0; k < entry.settings.size(); ++k)
        name +=
            fmt::format("{}{}={}", name.empty() ? "" : " ", entry.settings[k].key, entry.settings[k].value);
    return name.empty() ? "as given" : name;
}

void carry_over(std::vector<SweepCase> others, bool same_metrics, const SweepRequest& request, Sweep& sweep) {
    for (SweepCase& entry : others) {
        if (same_metrics && still_holds(entry, request.method)) {
            entry.name = carried_name(entry, request);
            sweep.carry(std::move(entry));
        } else if (!interrupted()) {
            throw InputError(fmt::format(
                "--resume would lose the finished case '{}': it is not part of this sweep, and {}. Name "
                "another --json file, or leave out --resume to replace this one",
                entry.name, same_metrics ? "its inputs have changed" : "it had other --metric options"));
        }
    }
}

std::map<std::string, std::string> frozen_digests(const std::filesystem::path& scenario) {
    namespace fs = std::filesystem;
    const fs::path folder = fs::weakly_canonical(fs::absolute(scenario).parent_path());
    const fs::path shipped = fs::canonical(data_folder());
    std::map<std::string, std::string> digests{{"the version of stripesim", std::string(version())}};
    for (const fs::path& file : snapshot_originals()) {
        if (!is_users_file(file.native())) continue;
        const fs::path from_scenario = file.lexically_relative(folder);
        const fs::path from_shipped = file.lexically_relative(shipped);
        const bool is_shipped = *from_scenario.begin() == ".." && *from_shipped.begin() != "..";
        digests[is_shipped ? "stripesim's " + from_shipped.string() : from_scenario.string()] =
            digest(read_input(file));
    }
    return digests;
}

void add_spreads(Sweep& sweep, const SweepRequest& request) {
    sweep.spreads_all = request.spread == SpreadChoice::all;
    if (request.spread == SpreadChoice::none || interrupted()) return;
    std::vector<Outcome*> lacking;
    std::vector<SpreadCase> cases;
    for (const std::size_t index : cases_to_spread(sweep, request.rank)) {
        SweepCase& entry = sweep.cases.at(index);
        if (entry.outcome.spread) continue;
        lacking.push_back(&entry.outcome);
        cases.push_back({{entry.file, entry.settings}, &entry.outcome.summary});
    }
    const auto spreads = measure_spreads(cases, request.method, request.pool);
    for (std::size_t k = 0; k < lacking.size(); ++k) lacking[k]->spread = spreads[k];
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

Sweep run_sweep(const SweepRequest& request, const Sweep& earlier, const SweepListener& listener) {
    require_sensible_size(request);
    const FrozenInputs frozen;
    std::map<std::string, std::vector<Expectation>> probes;
    for (const std::string& file : request.files) probes[file] = probes_for(file, request);

    std::vector<SweepCase> all = combinations(request);
    Sweep sweep{"", all.size(), {}, request.metrics, {}};
    for (const Settings& choices : request.alternatives) sweep.varied.push_back(choices.front().key);
    for (const std::string& metric : request.metrics) sweep.id = digest(sweep.id + metric);
    for (const SweepCase& entry : all) sweep.id = digest(sweep.id + identity_of(entry));

    const std::vector<SweepCase> others = share_out(earlier, all, request);
    const auto in_shard = [&](std::size_t index) {
        return index % request.shard.count + 1 == request.shard.number;
    };
    const auto has_result = [&](std::size_t index) { return !all[index].outcome.fingerprint.empty(); };
    std::vector<Case> concerned;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (in_shard(index) || has_result(index)) concerned.push_back({all[index].file, all[index].settings});
    }
    for (const SweepCase& entry : others) concerned.push_back({entry.file, entry.settings});
    freeze_inputs_of(concerned, request.pool);
    listener.inputs_known();
    sweep.inputs = frozen_digests(request.files.front());

    carry_over(others, earlier.metrics == request.metrics, request, sweep);
    std::vector<Case> tasks;
    std::vector<std::size_t> task_index;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (has_result(index) && still_holds(all[index], request.method)) {
            sweep.cases[index] = std::move(all[index]);
        } else if (in_shard(index)) {
            tasks.push_back({all[index].file, all[index].settings, probes[all[index].file]});
            task_index.push_back(index);
        }
    }
    // With only some of the earlier results examined, the sweep must not take their file's place.
    if (interrupted()) {
        sweep.cases.clear();
        return sweep;
    }
    run_cases(tasks, request.method, request.pool, [&](std::size_t task, Outcome outcome) {
        SweepCase& entry = sweep.cases[task_index[task]] = std::move(all[task_index[task]]);
        entry.outcome = std::move(outcome);
        listener.grown(sweep);
    });
    add_spreads(sweep, request);
    return sweep;
}

}  // namespace stripesim
