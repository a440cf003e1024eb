#include "sim/machine/policies/bank_policies.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace stripesim {
namespace {

/// By reader, and then by bank.
using BankCosts = std::vector<std::vector<int>>;

std::vector<int> rotated_banks(const std::vector<BankReader>& readers, int banks, int cursor) {
    std::vector<int> assigned(readers.size());
    for (int& bank : assigned) bank = cursor++ % banks;
    return assigned;
}

std::vector<int> fixed_banks(const std::vector<BankReader>& readers, int banks, int /*cursor*/) {
    return rotated_banks(readers, banks, 0);
}

int hops_from_closest_port(const BankReader& reader, int bank) {
    int least = std::numeric_limits<int>::max();
    for (const int port : reader.noc->open_ports(bank)) {
        least = std::min(least, reader.noc->response_hops(bank, port, reader.tile));
    }
    return least;
}

std::vector<std::size_t> assign_cheapest_pairs(const BankCosts& costs, std::size_t banks) {
    std::vector<std::tuple<int, std::size_t, std::size_t>> pairs;
    for (std::size_t reader = 0; reader < costs.size(); ++reader) {
        for (std::size_t bank = 0; bank < banks; ++bank)
            pairs.emplace_back(costs[reader][bank], reader, bank);
    }
    std::sort(pairs.begin(), pairs.end());
    const std::size_t unassigned = banks;
    std::vector<std::size_t> assigned(costs.size(), unassigned);
    std::vector<std::size_t> room(banks, (costs.size() + banks - 1) / banks);
    for (const auto& [cost, reader, bank] : pairs) {
        if (assigned[reader] != unassigned || room[bank] == 0) continue;
        assigned[reader] = bank;
        --room[bank];
    }
    return assigned;
}

void swap_while_cheaper(const BankCosts& costs, std::vector<std::size_t>& bank) {
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t a = 0; a < bank.size(); ++a) {
            for (std::size_t b = a + 1; b < bank.size(); ++b) {
                if (costs[a][bank[b]] + costs[b][bank[a]] >= costs[a][bank[a]] + costs[b][bank[b]]) continue;
                std::swap(bank[a], bank[b]);
                changed = true;
            }
        }
    }
}

template <int Sign>
std::vector<int> banks_by_hops(const std::vector<BankReader>& readers, int banks, int /*cursor*/) {
    BankCosts costs;
    for (const BankReader& reader : readers) {
        auto& row = costs.emplace_back();
        for (int bank = 0; bank < banks; ++bank) row.push_back(Sign * hops_from_closest_port(reader, bank));
    }
    auto assigned = assign_cheapest_pairs(costs, static_cast<std::size_t>(banks));
    swap_while_cheaper(costs, assigned);
    return {assigned.begin(), assigned.end()};
}

}  // namespace

const std::vector<BankPolicy>& bank_policies() {
    static const std::vector<BankPolicy> policies{
        {"fixed", "Reader m takes bank m, modulo the number of banks", fixed_banks},
        {"rotate", "The same, starting from bank_cursor", rotated_banks},
        {"near", "An even share of readers for each bank, with few response hops", banks_by_hops<1>},
        {"far", "An even share with many response hops: a control", banks_by_hops<-1>},
    };
    return policies;
}

}  // namespace stripesim
