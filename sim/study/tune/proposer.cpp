#include "sim/study/tune/proposer.hpp"

#include <algorithm>
#include <cmath>

namespace stripesim {
namespace {

constexpr std::size_t annealing_steps_for_a_choice = 150;
constexpr std::size_t most_annealing_steps = 12'000;
/// How much worse a step may make the cost, as a share of one choice's part in it, at the start and at the
/// end.
constexpr double first_slack = 0.5;
constexpr double last_slack = 0.002;
constexpr int moves_screened_for_a_change = 12;

}  // namespace

Proposer::Proposer(const SearchSpace& space, std::uint64_t seed)
    : random_(seed),
      moves_(space, random_),
      estimates_{LoadEstimate(space.workload(), 3), LoadEstimate(space.workload(), 4),
                 LoadEstimate(space.workload(), 6)} {}

LoadEstimate& Proposer::any_estimate(const Layout& layout) {
    LoadEstimate& estimate = estimates_[random_() % estimates_.size()];
    estimate.reset(layout);
    return estimate;
}

void Proposer::apply(Move& move, Layout& layout, LoadEstimate& estimate) {
    for (auto& [risc, seat] : move) {
        estimate.remove(risc, layout[risc]);
        std::swap(layout[risc], seat);
        estimate.add(risc, layout[risc]);
    }
}

Layout Proposer::explore(Layout start) {
    LoadEstimate& estimate = any_estimate(start);
    const std::size_t steps = std::min(annealing_steps_for_a_choice * moves_.choices(), most_annealing_steps);
    const double cooling = std::pow(last_slack / first_slack, 1 / static_cast<double>(steps));
    double slack = first_slack / static_cast<double>(moves_.choices());
    for (std::size_t step = 0; step < steps; ++step, slack *= cooling) {
        const double acceptable = estimate.cost() * (1 + slack * std::exponential_distribution()(random_));
        Move move = moves_.draw(start);
        apply(move, start, estimate);
        if (estimate.cost() > acceptable) apply(move, start, estimate);
    }
    return start;
}

Layout Proposer::shake(Layout start) {
    for (auto changes = 1 + random_() % 3; changes > 0; --changes) {
        for (const auto& [risc, seat] : moves_.draw(start)) start[risc] = seat;
    }
    return start;
}

Layout Proposer::vary(Layout start) {
    LoadEstimate& estimate = any_estimate(start);
    for (auto changes = 1 + random_() % (2 + moves_.choices() / 16); changes > 0; --changes) {
        Move cheapest;
        double least = 0;
        for (int k = 0; k < moves_screened_for_a_change; ++k) {
            Move move = moves_.draw(start);
            apply(move, start, estimate);
            const double cost = estimate.cost();
            apply(move, start, estimate);
            if (k > 0 && cost >= least) continue;
            cheapest = move;
            least = cost;
        }
        apply(cheapest, start, estimate);
    }
    return start;
}

}  // namespace stripesim
