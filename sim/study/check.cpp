#include "sim/study/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "sim/report/json/result_json.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/study/frozen_inputs.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/files.hpp"
#include "sim/support/names.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

struct ProbeIndex {
    std::size_t run = 0;
    std::size_t probe = 0;
};

/// An expectation and the one run, or two, that it reads.
struct PlannedExpectation {
    Expectation expectation;
    std::size_t file = 0;
    std::vector<ProbeIndex> probes;
};

class CheckPlan {
public:
    void add_file(const std::filesystem::path& file, const Settings& settings) {
        const Scenario scenario = load_scenario(file, settings);
        const auto listed = list_expectations(scenario);
        if (listed.empty()) return;
        for (const Expectation& expectation : listed) {
            const Scenario own = with_settings(scenario, expectation.with);
            const Scenario other = with_settings(own, expectation.relative_to.value_or(Settings{}));
            if (skips(expectation, "with", own, settings) ||
                skips(expectation, "relative_to", other, settings))
                continue;
            std::vector probes{add_probe(own, expectation)};
            if (expectation.relative_to) probes.push_back(add_probe(other, expectation));
            expectations.push_back({expectation, files.size(), probes});
        }
        files.push_back({file.string(), file.filename().string(), {}, {}});
    }

    std::vector<CheckedFile> files;
    std::vector<PlannedExpectation> expectations;
    std::vector<Case> runs;
    std::vector<std::string> empty_paths;
    std::vector<SkippedExpectation> skipped;

private:
    bool skips(const Expectation& expectation, std::string_view key, const Scenario& run,
               const Settings& settings) {
        const auto undone = undone_setting(run, settings);
        if (undone) {
            skipped.push_back(
                {expectation.where, expectation.name,
                 fmt::format("its '{}' would undo --set {}={}", key, undone->key, undone->value)});
        }
        return undone.has_value();
    }

    ProbeIndex add_probe(const Scenario& scenario, const Expectation& expectation) {
        // Two lists of settings are the same run if they leave the same scenario.
        const std::string key = scenario.file.string() + scenario_text(scenario, scenario.file.parent_path());
        const auto [entry, is_new] = run_by_text_.try_emplace(key, runs.size());
        if (is_new) runs.push_back({scenario.file.string(), scenario.settings});
        auto& probes = runs[entry->second].probes;
        probes.push_back(expectation);
        return {entry->second, probes.size() - 1};
    }

    std::map<std::string, std::size_t> run_by_text_;
};

/// A folder may hold chip files and other programs' TOML too. Loading a scenario refuses a misspelt key.
bool looks_like_scenario(const Value& root) {
    return std::ranges::any_of(root.keys(), [&](const std::string& key) {
        const Value& value = *root.find(key);
        if (key == "chip") return value.find("preset") != nullptr;
        const bool is_list = value.as<Value::List>() != nullptr;
        return key == "expect" || (is_list && (key == "kernels" || same_name(key.substr(0, 6), "expect")));
    });
}

/// Names every file that cannot be read, and not only the first.
void add_folder(CheckPlan& plan, const std::filesystem::path& folder, const Settings& settings) {
    std::string errors;
    for (const auto& file : files_under(folder, ".toml")) {
        try {
            if (looks_like_scenario(read_toml_file(file)) && load_scenario(file).root->find("expect"))
                plan.add_file(file, settings);
        } catch (const InputError& error) {
            if (errors.find(error.what()) == std::string::npos)
                errors += (errors.empty() ? "" : "\n") + std::string(error.what());
        }
    }
    if (!errors.empty()) throw InputError(errors);
}

CheckPlan plan_check(const std::vector<std::filesystem::path>& paths, const Settings& settings) {
    CheckPlan plan;
    for (const auto& path : paths) {
        const std::size_t before = plan.files.size();
        if (std::filesystem::is_directory(path)) {
            add_folder(plan, path, settings);
        } else {
            plan.add_file(path, settings);
        }
        if (plan.files.size() == before) plan.empty_paths.push_back(path.string());
    }
    if (!plan.expectations.empty()) return plan;
    if (plan.skipped.empty()) throw InputError({listed(plan.empty_paths)}, "there is no [[expect]] to check");
    const auto& [where, name, note] = plan.skipped.front();
    throw InputError(
        where,
        fmt::format("no expectation is left to check: like '{}', each is skipped, because {}", name, note));
}

Reading ratio(const Reading& numerator, const Reading& denominator) {
    if (!numerator.value) return numerator;
    if (!denominator.value) return denominator;
    if (*denominator.value == 0) return {std::nullopt, "the figure that it is relative to is 0"};
    return {*numerator.value / *denominator.value, ""};
}

void note_run(CheckedFile& file, const Summary& summary) {
    if (!summary.title.empty()) file.title = summary.title;
    const auto same = [&](const ChipSummary& chip) {
        return std::tie(chip.name, chip.clock_mhz, chip.firmware) ==
               std::tie(summary.chip.name, summary.chip.clock_mhz, summary.chip.firmware);
    };
    if (std::ranges::none_of(file.chips, same)) file.chips.push_back(summary.chip);
}

void settle(const PlannedExpectation& planned, const std::map<std::size_t, Outcome>& outcomes, Check& check) {
    CheckedFile& file = check.files[planned.file];
    std::vector<Reading> readings;
    std::string problem;
    for (const ProbeIndex& index : planned.probes) {
        if (!outcomes.contains(index.run)) {
            ++check.unfinished;
            return;
        }
        const Outcome& outcome = outcomes.at(index.run);
        if (problem.empty()) problem = outcome.problem();
        if (outcome.bad_input && std::ranges::count(check.input_errors, outcome.failure) == 0) {
            check.input_errors.push_back(outcome.failure);
        }
        if (outcome.failure.empty()) note_run(file, outcome.summary);
        readings.push_back(outcome.failure.empty() ? outcome.readings.at(index.probe) : Reading{});
    }
    const Reading reading = readings.size() == 1 ? readings[0] : ratio(readings[0], readings[1]);
    file.verdicts.push_back(judge(planned.expectation, reading, problem));
}

}  // namespace

std::vector<Verdict> Check::verdicts() const {
    std::vector<Verdict> all;
    for (const CheckedFile& file : files) all.insert(all.end(), file.verdicts.begin(), file.verdicts.end());
    return all;
}

bool Check::has_results() const {
    return std::ranges::any_of(files, [](const CheckedFile& file) { return !file.chips.empty(); });
}

Check check_expectations(const std::vector<std::filesystem::path>& paths, const Settings& settings,
                         const Method& method, const PoolOptions& pool,
                         const std::function<void()>& inputs_known) {
    const FrozenInputs frozen;
    const CheckPlan plan = plan_check(paths, settings);
    freeze_inputs_of(plan.runs, pool);
    inputs_known();
    std::map<std::size_t, Outcome> outcomes;
    run_cases(plan.runs, method, pool,
              [&](std::size_t run, Outcome outcome) { outcomes[run] = std::move(outcome); });

    Check check{plan.files, outcomes.size(), 0, {}, plan.empty_paths, plan.skipped};
    for (const PlannedExpectation& planned : plan.expectations) settle(planned, outcomes, check);
    std::erase_if(check.files, [](const CheckedFile& file) { return file.verdicts.empty(); });
    return check;
}

std::string check_json(const Check& check) {
    const auto verdicts = check.verdicts();
    auto skipped = nlohmann::json::array();
    for (const auto& [where, name, note] : check.skipped)
        skipped.push_back({{"name", name}, {"file", where.file}, {"line", where.line}, {"note", note}});
    return json_text({{"format", json_format},
                      {"runs", check.runs},
                      {"passed", count_passed(verdicts)},
                      {"failed", count_failed(verdicts)},
                      {"unfinished", check.unfinished},
                      {"skipped", skipped},
                      {"expectations", verdicts}});
}

}  // namespace stripesim
