#include "sim/place/striping.hpp"

#include <map>

#include "sim/policies/bank_policies.hpp"

namespace stripesim {
namespace {

constexpr int default_bank_cursor = 2;

template <class Policies>
Names names_of_policies(const Policies& policies) {
    Names names;
    for (const auto& policy : policies) names.push_back(policy.name);
    return names;
}

/// An expression's function of (bank, port).
template <class Figure>
Interpreter::Function of_endpoint(const PortUse& use, Figure figure) {
    return [&use, figure](const Field& arguments) {
        const auto items = arguments.items(2, "the arguments (bank, port)");
        const int bank = read_bank(items[0], use.plan().banks().size());
        return Value::integer(figure(bank, read_port(items[1], use.plan(), bank)));
    };
}

int streams_elsewhere_in_row(const PortUse& use, NocCoord tile) {
    int streams = 0;
    for (const Endpoint& other : use.in_use()) {
        if (other.tile.y == tile.y && other.tile != tile) streams += use.streams(other.bank, other.port);
    }
    return streams;
}

}  // namespace

Striping::Striping(Placement& placement)
    : placement_(placement),
      policies_(port_policies(placement.plan.spec())),
      policy_names_(names_of_policies(policies_)),
      chosen_streams_{PortUse(placement.plan, 0), PortUse(placement.plan, 1)},
      all_streams_(chosen_streams_) {}

void Striping::enter(CoreScope& scope, const Kernel& kernel, std::size_t position) {
    scope.enter(position);
    const PortUse& use = chosen_streams_[static_cast<std::size_t>(kernel.noc)];
    const NocCoord core = placement_.plan.to_noc(kernel.cores[position].core);
    offer_function(placement_, "hops", of_endpoint(use, [&use, core](int bank, int port) {
                       return use.response_hops(bank, port, core);
                   }));
    offer_function(placement_, "streams",
                   of_endpoint(use, [&use](int bank, int port) { return use.streams(bank, port); }));
    offer_function(placement_, "row_streams", of_endpoint(use, [&use](int bank, int port) {
                       return streams_elsewhere_in_row(use, use.tile(bank, port));
                   }));
}

void Striping::assign_banks(const Field& table, CoreScope& scope, Kernel& kernel) {
    const int cursor = table.integer_or("bank_cursor", default_bank_cursor, 0, 1 << 30);
    if (!table.has("bank")) return;
    const PortUse& use = chosen_streams_[static_cast<std::size_t>(kernel.noc)];
    const Names names = names_of_policies(bank_policies());
    std::vector<NocCoord> readers;
    for (const KernelCore& risc : kernel.cores) readers.push_back(placement_.plan.to_noc(risc.core));

    std::map<std::size_t, std::vector<int>> by_policy;
    for (std::size_t k = 0; k < readers.size(); ++k) {
        enter(scope, kernel, k);
        const Field field = table.at("bank");
        if (field.is_text()) {
            const std::size_t policy = field.choice(names, "bank policy");
            if (!by_policy.contains(policy))
                by_policy[policy] = bank_policies()[policy].assign(use, readers, cursor);
            kernel.cores[k].bank = by_policy[policy][k];
        } else {
            kernel.cores[k].bank = read_bank(field, use.plan().banks().size());
        }
    }
}

void Striping::assign_ports(const Field& table, CoreScope& scope, const Kernel& kernel, KernelCore& risc) {
    const FloorPlan& plan = placement_.plan;
    const auto noc = static_cast<std::size_t>(kernel.noc);
    const Field default_policy(std::make_shared<const Value>("tt-metal"));
    const auto add_stream = [&](int bank) {
        const int port = risc.ports[static_cast<std::size_t>(bank)];
        if (table.has("port") || table.has("bank")) chosen_streams_[noc].add_stream(bank, port);
        if (kernel.processor != Processor::trisc) all_streams_[noc].add_stream(bank, port);
    };
    const int banks = chosen_streams_[noc].banks();
    risc.ports.resize(plan.banks().size());
    risc.other_noc_ports = risc.ports;
    for (int step = 0; step < banks; ++step) {
        // A reader's own bank comes first, so that a mistake is reported for that one.
        const int bank = (risc.bank.value_or(0) + step) % banks;
        scope.set_bank(bank);
        const Field field = table.find("port").value_or(default_policy);
        const PortPolicy* policy =
            field.is_text() ? &policies_[field.choice(policy_names_, "port policy")] : nullptr;
        const int port = policy ? policy->choose(chosen_streams_[noc], plan.to_noc(risc.core), bank)
                                : read_port(field, plan, bank);
        const bool from_table = policy && plan.spec().port_tables.contains(policy->name);
        risc.ports[static_cast<std::size_t>(bank)] = port;
        risc.other_noc_ports[static_cast<std::size_t>(bank)] =
            from_table ? plan.table_port(policy->name, bank, 1 - kernel.noc) : port;
        if (!risc.bank) add_stream(bank);
    }
    if (risc.bank) add_stream(*risc.bank);
}

void Striping::assign(const Field& table, CoreScope& scope, Kernel& kernel) {
    assign_banks(table, scope, kernel);
    for (std::size_t k = 0; k < kernel.cores.size(); ++k) {
        enter(scope, kernel, k);
        assign_ports(table, scope, kernel, kernel.cores[k]);
    }
}

}  // namespace stripesim
