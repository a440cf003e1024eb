#include "sim/scenario/place/striping.hpp"

#include <map>
#include <set>

#include "sim/machine/policies/bank_policies.hpp"
#include "sim/machine/policies/port_policies.hpp"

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

Field port_field(const Field& table, const CoreScope& scope, int bank, std::size_t banks) {
    if (!table.has("port")) return Field(std::make_shared<const Value>("tt-metal"));
    Field field = scope.own_item(table.at("port"));
    if (!field.is_list()) return field;
    if (field.value().as<Value::List>()->size() != banks) {
        field.expected("one port, or a list with one for each of " + std::to_string(banks) + " banks");
    }
    return field.item(static_cast<std::size_t>(bank));
}

int streams_elsewhere_in_row(const PortUse& use, NocCoord tile) {
    int streams = 0;
    for (const BankPort& other : use.in_use()) {
        if (other.tile.y == tile.y && other.tile != tile) streams += use.streams(other.bank, other.port);
    }
    return streams;
}

/// One round of choosing, through all the kernels.
class Striping {
public:
    Striping(Placement& placement, NocPorts taken)
        : placement_(placement),
          policies_(port_policies(placement.plan.spec())),
          policy_names_(names_of_policies(policies_)),
          ports_(std::move(taken)),
          named_(placement.plan) {}

    void assign(SeatedKernel& kernel);
    void assign_other_noc(StripedRisc& risc) const;

    /// Whether a policy chose while both NoCs are in use, and so may have taken what a later kernel needs.
    bool may_clash() const {
        return placement_.plan.spec().endpoint_errata && policy_chose_ && nocs_.size() > 1;
    }
    /// The ports that were named by a number or a table, and one more for a NoC that has none.
    NocPorts spoken_for() const;

private:
    void enter(CoreScope& scope, const std::vector<StripedRisc>& riscs, std::size_t position);
    void assign_banks(const Field& table, CoreScope& scope, std::vector<StripedRisc>& riscs);
    void assign_port(const Field& field, int bank, StripedRisc& risc);

    Placement& placement_;
    std::vector<PortPolicy> policies_;
    Names policy_names_;
    NocPorts ports_;
    NocPorts named_;
    std::set<int> nocs_;
    std::set<int> nocs_with_named_ports_;
    bool policy_chose_ = false;
};

void Striping::enter(CoreScope& scope, const std::vector<StripedRisc>& riscs, std::size_t position) {
    scope.enter(position);
    const PortUse& use = ports_.on(riscs[position].noc);
    const NocCoord core = placement_.plan.to_noc(riscs[position].core.core);
    offer_function(placement_, "hops", of_endpoint(use, [&use, core](int bank, int port) {
                       return use.response_hops(bank, port, core);
                   }));
    offer_function(placement_, "streams",
                   of_endpoint(use, [&use](int bank, int port) { return use.streams(bank, port); }));
    offer_function(placement_, "row_streams", of_endpoint(use, [&use](int bank, int port) {
                       return streams_elsewhere_in_row(use, use.tile(bank, port));
                   }));
}

void Striping::assign_banks(const Field& table, CoreScope& scope, std::vector<StripedRisc>& riscs) {
    const int cursor = table.integer_or("bank_cursor", default_bank_cursor, 0, 1 << 30);
    if (!table.has("bank")) return;
    const Names names = names_of_policies(bank_policies());
    std::vector<BankReader> readers;
    readers.reserve(riscs.size());
    for (const StripedRisc& risc : riscs)
        readers.push_back({placement_.plan.to_noc(risc.core.core), &ports_.on(risc.noc)});

    std::map<std::size_t, std::vector<int>> by_policy;
    for (std::size_t k = 0; k < riscs.size(); ++k) {
        enter(scope, riscs, k);
        const Field field = scope.own_item(table.at("bank"));
        if (field.is_text()) {
            const std::size_t policy = field.choice(names, "bank policy");
            if (!by_policy.contains(policy))
                by_policy[policy] = bank_policies()[policy].assign(readers, ports_.on(0).banks(), cursor);
            riscs[k].core.bank = by_policy[policy][k];
        } else {
            riscs[k].core.bank = read_bank(field, placement_.plan.banks().size());
        }
    }
}

void Striping::assign_port(const Field& field, int bank, StripedRisc& risc) {
    const FloorPlan& plan = placement_.plan;
    const PortPolicy* policy =
        field.is_text() ? &policies_[field.choice(policy_names_, "port policy")] : nullptr;
    int port = policy ? 0 : read_port(field, plan, bank);
    try {
        if (policy) port = policy->choose(ports_.on(risc.noc), plan.to_noc(risc.core.core), bank);
    } catch (const InputError& error) {
        field.fail(error.what());
    }
    const bool from_table = policy && plan.spec().port_tables.contains(policy->name);
    risc.core.ports[static_cast<std::size_t>(bank)] = port;
    risc.core.other_noc_ports[static_cast<std::size_t>(bank)] =
        from_table ? plan.table_port(policy->name, bank, 1 - risc.noc) : port;
    ports_.take(risc.noc, bank, port);
    if (policy && !from_table) {
        policy_chose_ = true;
    } else {
        named_.take(risc.noc, bank, port);
        nocs_with_named_ports_.insert(risc.noc);
    }
}

void Striping::assign(SeatedKernel& kernel) {
    const Field& table = kernel.table;
    std::vector<StripedRisc>& riscs = kernel.riscs;
    CoreScope scope(placement_, kernel.cores);
    assign_banks(table, scope, riscs);
    const std::size_t banks = placement_.plan.banks().size();
    for (std::size_t k = 0; k < riscs.size(); ++k) {
        enter(scope, riscs, k);
        nocs_.insert(riscs[k].noc);
        if (kernel.basics.noc_mode == NocMode::dynamic) nocs_.insert(1 - riscs[k].noc);
        KernelCore& core = riscs[k].core;
        const auto add_stream = [&](int bank) {
            const int port = core.ports[static_cast<std::size_t>(bank)];
            if (table.has("port") || table.has("bank")) ports_.add_stream(riscs[k].noc, bank, port);
        };
        core.ports.resize(banks);
        core.other_noc_ports.resize(banks);
        for (int step = 0; step < static_cast<int>(banks); ++step) {
            // A reader's own bank comes first, so that a mistake is reported for that one.
            const int bank = (core.bank.value_or(0) + step) % static_cast<int>(banks);
            scope.set_bank(bank);
            assign_port(port_field(table, scope, bank, banks), bank, riscs[k]);
            if (!core.bank) add_stream(bank);
        }
        if (core.bank) add_stream(*core.bank);
    }
}

void Striping::assign_other_noc(StripedRisc& risc) const {
    if (!placement_.plan.spec().endpoint_errata) return;
    for (int bank = 0; int& port : risc.core.other_noc_ports)
        port = ports_.on(1 - risc.noc).usual_port(bank++);
}

NocPorts Striping::spoken_for() const {
    NocPorts ports = named_;
    for (const int noc : nocs_) {
        if (!nocs_with_named_ports_.contains(noc)) ports.reserve(noc);
    }
    return ports;
}

}  // namespace

void assign_banks_and_ports(Placement& placement, std::vector<SeatedKernel>& kernels) {
    const auto choose = [&](NocPorts taken) {
        Striping striping(placement, std::move(taken));
        for (SeatedKernel& kernel : kernels) striping.assign(kernel);
        for (SeatedKernel& kernel : kernels) {
            for (StripedRisc& risc : kernel.riscs) striping.assign_other_noc(risc);
        }
        return striping.may_clash() ? std::optional(striping.spoken_for()) : std::nullopt;
    };
    if (auto spoken_for = choose(NocPorts(placement.plan))) choose(std::move(*spoken_for));
}

}  // namespace stripesim
