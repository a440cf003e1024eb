#include "sim/study/tune/built_ins.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/machine/policies/bank_policies.hpp"
#include "sim/machine/policies/port_policies.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

using KernelGroups = std::map<std::string, std::set<std::size_t>>;

/// By the words that tell them apart in a trial's name.
KernelGroups kernel_groups(const SearchSpace& space) {
    KernelGroups groups;
    for (std::size_t k = 0; k < space.given().size(); ++k) {
        const std::size_t entry = space.workload().riscs[k].entry;
        if (!space.port_entries().contains(entry)) continue;
        groups[""].insert(entry);
        groups[fmt::format(" on NoC {}", space.given()[k].noc)].insert(entry);
    }
    std::erase_if(groups, [&](const auto& group) {
        return !group.first.empty() && group.second == space.port_entries();
    });
    return groups;
}

Names port_choices(const FloorPlanSpec& chip) {
    Names ports;
    for (const PortPolicy& policy : port_policies(chip)) ports.push_back(policy.name);
    for (std::size_t port = 0; port < chip.dram_groups[0].size(); ++port)
        ports.push_back(std::to_string(port));
    return ports;
}

/// An empty name leaves the banks as given.
Names bank_choices(const SearchSpace& space) {
    Names banks{""};
    if (space.bank_entries().empty()) return banks;
    for (const BankPolicy& policy : bank_policies()) banks.insert(banks.end() - 1, policy.name);
    return banks;
}

Settings policy_settings(const std::set<std::size_t>& entries, const std::string& bank,
                         const std::string& port, const SearchSpace& space) {
    Settings settings;
    for (const std::size_t entry : entries) {
        if (!bank.empty() && space.bank_entries().contains(entry))
            settings.push_back({fmt::format("kernels.{}.bank", entry), bank});
        settings.push_back({fmt::format("kernels.{}.port", entry), port});
    }
    return settings;
}

}  // namespace

std::vector<Candidate> built_in_candidates(const Scenario& scenario, const Settings& params,
                                           const SearchSpace& space) {
    std::vector<Candidate> candidates;
    for (const auto& [group, entries] : kernel_groups(space)) {
        for (const std::string& bank : bank_choices(space)) {
            for (const std::string& port : port_choices(space.workload().program.chip.floor_plan)) {
                const Settings settings = policy_settings(entries, bank, port, space);
                const std::string name =
                    fmt::format("{}port {}{}", bank.empty() ? "" : "bank " + bank + ", ", port, group);
                try {
                    // Apart, since GCC 12 destroys a nested aggregate twice if a later initialiser throws.
                    Layout layout = layout_of(place(with_settings(scenario, settings)));
                    candidates.push_back({{name, params, settings}, std::move(layout)});
                } catch (const InputError&) {
                    // The scenario's own expressions may hold for some banks only, and a table for other
                    // firmware.
                }
            }
        }
    }
    return candidates;
}

}  // namespace stripesim
