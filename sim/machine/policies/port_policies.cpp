#include "sim/machine/policies/port_policies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/machine/policies/endpoint_errata.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

/// The lowest port on a tie.
template <class Price>
int cheapest_port(const PortUse& use, int bank, Price price) {
    return std::ranges::min(use.open_ports(bank), {}, price);
}

int open_port_in_turn(const PortUse& use, int bank, int turn) {
    const std::vector<int>& open = use.open_ports(bank);
    return open[static_cast<std::size_t>(turn) % open.size()];
}

int round_robin_port(const PortUse& use, NocCoord /*core*/, int bank) {
    int earlier = 0;
    for (int port = 0; port < use.ports(); ++port) earlier += use.streams(bank, port);
    return open_port_in_turn(use, bank, earlier);
}

int by_bank_port(const PortUse& use, NocCoord /*core*/, int bank) {
    return open_port_in_turn(use, bank, bank);
}

/// Foundry's rule, from tt/ft_tt_dram_stripe.h.
int greedy_port(const PortUse& use, NocCoord /*core*/, int bank) {
    constexpr int same_endpoint_price = 1000;
    return cheapest_port(use, bank, [&](int port) {
        const NocCoord tile = use.tile(bank, port);
        int price = 0;
        for (const BankPort& other : use.in_use()) {
            if (other.tile.y != tile.y) continue;
            price += use.streams(other.bank, other.port) * (other.tile == tile ? same_endpoint_price : 1);
        }
        return price;
    });
}

/// The free ports of a bank are those with the fewest streams.
template <int Sign>
int free_port_by_hops(const PortUse& use, NocCoord core, int bank) {
    return cheapest_port(use, bank, [&](int port) {
        return std::pair(use.streams(bank, port), Sign * use.response_hops(bank, port, core));
    });
}

int port_in_table(const std::string& table, const PortUse& use, int bank) {
    const FloorPlan& plan = use.plan();
    if (const int port = plan.table_port(table, bank, 1); firmware_reads(plan, bank, port)) {
        throw InputError(
            fmt::format("the table '{}' needs other firmware: it gives NoC 1 port {} of bank {}, which this "
                        "firmware reads on NoC 0, "
                        "and that can hang the card. Use \"tt-metal\", or set chip.firmware to a version "
                        "with that table (docs/policies.md)",
                        table, port, bank));
    }
    return plan.table_port(table, bank, use.noc());
}

}  // namespace

std::vector<PortPolicy> port_policies(const FloorPlanSpec& chip) {
    std::vector<PortPolicy> policies;
    for (const auto& table : chip.port_tables) {
        const auto look_up = [name = table.first](const PortUse& use, NocCoord /*core*/, int bank) {
            return port_in_table(name, use, bank);
        };
        policies.push_back(
            {table.first, "The port that the chip's table of this name gives the bank and NoC", look_up});
    }
    policies.insert(
        policies.end(),
        {
            {"round-robin", "The readers of a bank take its ports in turn", round_robin_port},
            {"by-bank", "The bank's number modulo the number of ports", by_bank_port},
            {"greedy", "The port with the fewest streams, and then the fewest in its row", greedy_port},
            {"nearest", "The free port with the fewest response hops", free_port_by_hops<1>},
            {"farthest", "The free port with the most response hops", free_port_by_hops<-1>},
        });
    return policies;
}

}  // namespace stripesim
