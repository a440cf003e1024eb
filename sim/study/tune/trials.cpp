#include "sim/study/tune/trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/study/case_workers.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/verdict.hpp"

namespace stripesim {

Trials::Trials(const TuneRequest& request, std::function<void(const Tuning&)> improved)
    : request_(request), improved_(std::move(improved)), most_simulations_(request.budget.simulations) {
    tuning_.scenario = load_scenario(request.file, request.settings);
    tuning_.rank = request.rank;
    expectations_ = own_expectations(tuning_.scenario);
}

void Trials::allow(int simulations) {
    if (!request_.budget.simulations && !request_.budget.seconds)
        most_simulations_ = tuning_.simulations + simulations;
}

double Trials::spent() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    if (request_.budget.seconds) return elapsed.count() / *request_.budget.seconds;
    return most_simulations_ ? static_cast<double>(tuning_.simulations) / *most_simulations_ : 0;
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

std::optional<std::pair<std::size_t, Trial>> Trials::run(std::vector<Trial> trials) {
    if (stopped()) return std::nullopt;
    if (most_simulations_)
        trials.resize(
            std::min(trials.size(), static_cast<std::size_t>(*most_simulations_ - tuning_.simulations)));
    const auto outcomes = simulate_all(trials);
    std::optional<std::pair<std::size_t, Trial>> best;
    for (std::size_t k = 0; k < trials.size(); ++k) {
        if (!outcomes[k]) continue;
        const std::string problem = settle(trials[k], *outcomes[k]);
        if (!problem.empty() && tuning_.rejected++ == 0)
            tuning_.first_rejection = trials[k].name + ": " + problem;
        if (problem.empty() && (!best || is_better(trials[k], best->second))) best = {k, trials[k]};
    }
    if (best && is_better(best->second, tuning_.best)) {
        tuning_.best = best->second;
        improved_(tuning_);
    }
    return best;
}

}  // namespace stripesim
