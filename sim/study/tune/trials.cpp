#include "sim/study/tune/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/study/case_workers.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/verdict.hpp"

namespace stripesim {
namespace {

/// It accounts for what the changes before it do not.
void settle_last_change(Trial& trial, const Tuning& tuning) {
    if (trial.changes.empty()) return;
    double speed_up = tuning.speed_up(trial, tuning.given);
    for (std::size_t k = 0; k + 1 < trial.changes.size(); ++k) speed_up /= trial.changes[k].speed_up;
    trial.changes.back().speed_up = speed_up;
}

}  // namespace

Trials::Trials(const TuneRequest& request, std::function<void(const Tuning&)> improved)
    : request_(request), improved_(std::move(improved)), most_simulations_(request.budget.simulations) {
    tuning_.scenario = load_scenario(request.file, request.settings);
    tuning_.rank = request.rank;
    expectations_ = own_expectations(tuning_.scenario);
}

void Trials::allow(int simulations) {
    if (!has_users_budget()) most_simulations_ = tuning_.simulations + simulations;
}

double Trials::spent_in_all() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    if (request_.budget.seconds) return elapsed.count() / *request_.budget.seconds;
    return most_simulations_ ? static_cast<double>(tuning_.simulations) / *most_simulations_ : 0;
}

bool Trials::is_given(const Setting& setting) const {
    const auto has_key = [&](const Settings& settings) {
        return std::ranges::any_of(settings, [&](const Setting& given) {
            return given.key == setting.key || "params." + given.key == setting.key;
        });
    };
    return has_key(request_.settings) || std::ranges::any_of(request_.alternatives, has_key);
}

void Trials::begin_stage(double share) {
    stage_start_ = spent_in_all();
    stage_end_ = 1 - (1 - share) * (1 - stage_start_);
}

double Trials::spent() const {
    return stage_end_ > stage_start_ ? (spent_in_all() - stage_start_) / (stage_end_ - stage_start_) : 1;
}

std::size_t Trials::room() const {
    const double end = std::ceil(stage_end_ * most_simulations_.value_or(0));
    return static_cast<std::size_t>(std::max(0.0, end - tuning_.simulations));
}

bool Trials::stopped() const { return interrupted() || spent() >= 1; }

std::vector<std::optional<Outcome>> Trials::simulate_all(const std::vector<Trial>& trials) {
    std::vector<Case> cases;
    cases.reserve(trials.size());
    for (const Trial& trial : trials)
        cases.push_back({request_.file, trial.settings_over(request_.settings), expectations_});
    PoolOptions pool = request_.pool;
    pool.label = fmt::format("Tuning: {} simulated{}; this batch", tuning_.simulations,
                             most_simulations_ ? fmt::format(" of {}", *most_simulations_) : "");
    std::vector<std::optional<Outcome>> outcomes(trials.size());
    run_cases(cases, request_.method, pool, [&](std::size_t index, Outcome outcome) {
        outcomes[index] = std::move(outcome);
        ++tuning_.simulations;
    });
    return outcomes;
}

std::string Trials::settle(Trial& trial, const Outcome& outcome) const {
    if (!outcome.problem().empty()) return outcome.problem();
    trial.summary = outcome.summary;
    trial.met.clear();
    for (std::size_t k = 0; k < expectations_.size(); ++k) {
        const Verdict verdict = judge(expectations_[k], outcome.readings[k], "");
        if (verdict.passed) trial.met.push_back(expectations_[k]);
        if (!verdict.passed && expectations_[k].metric.empty()) return verdict.note;
    }
    if (!work_ || work_->window_cycles > 0) return "";
    const bool same_work =
        trial.summary.bytes_read == work_->bytes_read && trial.summary.bytes_written == work_->bytes_written;
    return same_work ? "" : "the kernels moved a different number of bytes";
}

bool Trials::run_given() {
    Trial given{"as given", {}, {}};
    const auto outcome = simulate_all({given}).front();
    if (!outcome) return false;
    if (outcome->bad_input) throw InputError(outcome->failure);
    const std::string problem = settle(given, *outcome);
    if (!problem.empty()) throw UntunableScenario(problem);
    tuning_.best = tuning_.given = given;
    improved_(tuning_);
    return true;
}

std::vector<std::optional<Trial>> Trials::measure(std::vector<Trial> trials) {
    const auto key_of = [](const Trial& trial) { return settings_label(trial.settings_over({}), "\n"); };
    std::vector<Trial> fresh;
    std::ranges::copy_if(trials, std::back_inserter(fresh),
                         [&](const Trial& trial) { return !outcomes_.contains(key_of(trial)); });
    if (stopped()) fresh.clear();
    if (most_simulations_) fresh.resize(std::min(fresh.size(), room()));
    for (std::size_t k = 0; const auto& outcome : simulate_all(fresh)) {
        Trial& trial = fresh[k++];
        if (!outcome) continue;
        outcomes_.emplace(key_of(trial), *outcome);
        const std::string problem = settle(trial, *outcome);
        if (!problem.empty() && tuning_.rejected++ == 0)
            tuning_.first_rejection = trial.name + ": " + problem;
    }

    std::vector<std::optional<Trial>> measured;
    for (Trial& trial : trials) {
        const auto known = outcomes_.find(key_of(trial));
        const bool is_good = known != outcomes_.end() && settle(trial, known->second).empty();
        if (is_good) settle_last_change(trial, tuning_);
        measured.push_back(is_good ? std::optional(std::move(trial)) : std::nullopt);
    }
    return measured;
}

void Trials::offer(const Trial& trial) {
    if (!is_better(trial, tuning_.best)) return;
    if (trial.needs_port_table && !request_.ports) {
        if (!tuning_.with_ports || is_better(trial, *tuning_.with_ports)) tuning_.with_ports = trial;
        return;
    }
    tuning_.best = trial;
    if (tuning_.with_ports && !is_better(*tuning_.with_ports, trial)) tuning_.with_ports.reset();
    improved_(tuning_);
}

std::optional<std::pair<std::size_t, Trial>> Trials::run(std::vector<Trial> trials) {
    std::vector<std::pair<std::size_t, Trial>> ranked;
    for (std::size_t k = 0; auto& trial : measure(std::move(trials))) {
        if (trial) ranked.emplace_back(k, std::move(*trial));
        ++k;
    }
    std::ranges::stable_sort(ranked,
                             [&](const auto& a, const auto& b) { return is_better(a.second, b.second); });
    for (const auto& [position, trial] : ranked) offer(trial);
    return ranked.empty() ? std::nullopt : std::optional(ranked.front());
}

}  // namespace stripesim
