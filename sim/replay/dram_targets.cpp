#include "sim/replay/dram_targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/machine/policies/endpoint_errata.hpp"
#include "sim/machine/policies/port_policies.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

/// Far more than a DRAM row or a channel pattern, and little enough to bound the memory that writes take.
constexpr std::uint64_t address_span = std::uint64_t{16} << 20U;

/// Where a group holds two banks, the endpoint that tt-metal gives each tells them apart.
std::optional<std::size_t> bank_reached(const FloorPlan& floor_plan, const ScriptStep& step) {
    if (!is_transfer(step.kind) || step.transfer.multicast) return std::nullopt;
    const std::optional<int> group = floor_plan.group_at(step.transfer.remote);
    if (!group) return std::nullopt;
    std::optional<std::size_t> found;
    for (std::size_t bank = 0; bank < floor_plan.banks().size(); ++bank) {
        const DramBank& candidate = floor_plan.banks()[bank];
        if (candidate.group != *group) continue;
        const int port = floor_plan.table_port("tt-metal", static_cast<int>(bank), step.noc);
        if (!found || candidate.ports[static_cast<std::size_t>(port)] == step.transfer.remote) found = bank;
    }
    return found;
}

PortPolicy find_policy(const PortUse& use, const std::string& name) {
    std::vector<PortPolicy> policies = port_policies(use.plan().spec());
    for (int port = 0; port < use.ports(); ++port) {
        policies.push_back(
            {std::to_string(port), "", [port](const PortUse&, NocCoord, int) { return port; }});
    }
    Names names;
    for (const PortPolicy& policy : policies) {
        if (same_name(policy.name, name)) return policy;
        names.push_back(policy.name);
    }
    throw InputError(
        fmt::format("there is no port or port policy '{}'. {}", name, suggest_name(name, names)));
}

/// Leaves a port of every bank to each NoC that uses DRAM.
NocPorts reserved_ports(const FloorPlan& floor_plan, const Scripts& scripts) {
    std::set<int> nocs;
    for (const Script& script : scripts) {
        for (const ScriptStep& step : script.steps) {
            if (bank_reached(floor_plan, step)) nocs.insert(step.noc);
        }
    }
    NocPorts ports(floor_plan);
    for (const int noc : nocs) ports.reserve(noc);
    return ports;
}

void refuse_hazard(EndpointLedger& ledger, const EndpointAccess& access, const std::string& name) {
    const EndpointHazard hazard = ledger.add(access);
    if (hazard == EndpointHazard::none) return;
    const char* cause = hazard == EndpointHazard::mixed_vcs
                            ? "one NoC would use several of its ports with reads and writes on different VCs "
                              "(BH-76). Use \"tt-metal\""
                            : "both NoCs would use one port, counting the firmware's reads on NoC 0 "
                              "(SYS-1419). Use a policy such as \"greedy\"";
    throw InputError(
        fmt::format("the port '{}' can hang the card at DRAM bank {}: {}", name, access.bank, cause));
}

}  // namespace

void apply_port_policy(const FloorPlan& floor_plan, const std::string& name, Scripts& scripts) {
    NocPorts ports = reserved_ports(floor_plan, scripts);
    EndpointLedger ledger(floor_plan);
    const PortPolicy policy = find_policy(ports.on(0), name);
    for (Script& script : scripts) {
        std::map<std::pair<int, int>, std::vector<Transfer*>> streams;
        for (ScriptStep& step : script.steps) {
            if (const auto bank = bank_reached(floor_plan, step)) {
                streams[{step.noc, static_cast<int>(*bank)}].push_back(&step.transfer);
            }
        }
        for (const auto& [stream, transfers] : streams) {
            const auto [noc, bank] = stream;
            const int port = policy.choose(ports.on(noc), script.tile, bank);
            ports.take(noc, bank, port);
            ports.add_stream(noc, bank, port);
            for (Transfer* transfer : transfers) {
                transfer->remote = ports.on(noc).tile(bank, port);
                refuse_hazard(ledger,
                              {bank, port, noc, transfer->kind == TransferKind::read,
                               vc_bits(transfer->vc, transfer->static_vc)},
                              name);
            }
        }
    }
}

std::vector<int> ports_used(const FloorPlan& floor_plan, const Script& script, int noc) {
    std::vector<int> ports;
    ports.reserve(floor_plan.banks().size());
    for (int bank = 0; bank < std::ssize(floor_plan.banks()); ++bank)
        ports.push_back(floor_plan.table_port("tt-metal", bank, noc));
    for (const ScriptStep& step : script.steps) {
        if (!is_transfer(step.kind) || step.transfer.multicast) continue;
        for (std::size_t index = 0; const DramBank& bank : floor_plan.banks()) {
            const auto port = std::ranges::find(bank.ports, step.transfer.remote);
            if (port != bank.ports.end() && step.transfer.remote_address - bank.offset < address_span) {
                ports[index] = static_cast<int>(port - bank.ports.begin());
            }
            ++index;
        }
    }
    return ports;
}

void assign_dram_addresses(const FloorPlan& floor_plan, Scripts& scripts) {
    std::vector<std::uint64_t> next(floor_plan.banks().size());
    for (Script& script : scripts) {
        for (ScriptStep& step : script.steps) {
            const auto bank = bank_reached(floor_plan, step);
            if (!bank) continue;
            if (next[*bank] + step.transfer.bytes > address_span) next[*bank] = 0;
            step.transfer.remote_address = floor_plan.banks()[*bank].offset + next[*bank];
            next[*bank] += (std::uint64_t{step.transfer.bytes} + 63) / 64 * 64;
        }
    }
}

}  // namespace stripesim
