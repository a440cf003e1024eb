#include "sim/study/tune/built_ins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/machine/policies/bank_policies.hpp"
#include "sim/machine/policies/next_to_banks.hpp"
#include "sim/machine/policies/port_policies.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/support/figures.hpp"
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

template <class Member>
long long cores_that_differ(const Layout& layout, const Layout& given, Member member) {
    std::set<LogicalCoord> cores;
    for (std::size_t k = 0; k < layout.size(); ++k) {
        if (layout[k].*member != given[k].*member) cores.insert(given[k].core);
    }
    return std::ssize(cores);
}

std::string placement_text(const Layout& layout, const SearchSpace& space) {
    std::vector<std::string> parts;
    if (const auto moved = cores_that_differ(layout, space.given(), &Seat::core); moved > 0) {
        parts.push_back("move " + counted(moved, "core"));
        for (const Buffer* buffer : space.moving_buffers())
            parts.push_back(fmt::format("shard '{}' over the new cores", buffer->name));
    }
    if (const auto swapped = cores_that_differ(layout, space.given(), &Seat::noc); swapped > 0)
        parts.push_back("swap the NoCs of " + counted(swapped, "core"));
    if (const auto rebanked = cores_that_differ(layout, space.given(), &Seat::bank); rebanked > 0)
        parts.push_back(fmt::format("give {} another bank", counted(rebanked, "core")));
    if (space.needs_port_table(space.given())) parts.emplace_back("leave the DRAM ports to tt-metal");
    return "In host code, " + listed(parts, parts.size()) + ".";
}

}  // namespace

Candidate placed(const Trial& base, std::string name, Settings placement, Layout layout,
                 const SearchSpace& space) {
    Trial trial{std::move(name), base.params, std::move(placement)};
    trial.needs_port_table = space.needs_port_table(layout);
    trial.changes = base.changes;
    std::erase_if(trial.changes, [&](const Change& change) {
        return change.kind == "port-table" || (change.kind == "placement" && !trial.needs_port_table);
    });
    if (trial.needs_port_table) {
        trial.changes.push_back(
            {"port-table", "Have the kernels address the table's DRAM endpoints, from its cores and NoCs.",
             trial.placement});
    } else {
        trial.changes.push_back({"placement", placement_text(layout, space), trial.placement});
    }
    return {std::move(trial), std::move(layout)};
}

std::optional<Candidate> readers_next_to_banks(const Trial& base, const SearchSpace& space) {
    if (!space.cores_move()) return std::nullopt;
    const FloorPlan plan(space.workload().program.chip.floor_plan);
    Layout layout = space.given();
    std::vector<LogicalCoord> readers;
    std::vector<BankOnNoc> banks;
    for (std::size_t k = 0; k < layout.size(); ++k) {
        const RiscWork& risc = space.workload().riscs[k];
        Seat& seat = layout[k];
        const auto reads_dram = [](const Demand& demand) { return demand.reading && demand.in_dram(); };
        if (std::ranges::none_of(risc.demands, reads_dram) || std::ranges::count(readers, seat.core) > 0)
            continue;
        const auto in_turn = static_cast<int>(readers.size() % plan.banks().size());
        if (space.bank_entries().contains(risc.entry)) seat.bank = in_turn;
        readers.push_back(seat.core);
        banks.push_back({seat.bank.value_or(in_turn), seat.noc});
    }
    if (readers.empty()) return std::nullopt;

    // The cores that read nothing must make room, so they are dealt out after the readers.
    for (const Seat& seat : layout) {
        if (std::ranges::count(readers, seat.core) > 0) continue;
        banks.push_back({static_cast<int>(readers.size() % plan.banks().size()), seat.noc});
        readers.push_back(seat.core);
    }
    const std::vector<LogicalCoord> places = cores_next_to_banks(plan, banks);
    for (Seat& seat : layout) {
        seat.core = places[static_cast<std::size_t>(std::ranges::find(readers, seat.core) - readers.begin())];
        space.take_usual_ports(seat);
    }
    return placed(base, "readers next to banks", space.settings_for(layout), layout, space);
}

std::vector<Candidate> built_in_candidates(const Scenario& scenario, const Trial& base,
                                           const SearchSpace& space) {
    std::vector<Candidate> candidates;
    for (const auto& [group, entries] : kernel_groups(space)) {
        for (const std::string& bank : bank_choices(space)) {
            for (const std::string& port : port_choices(space.workload().program.chip.floor_plan)) {
                Settings settings = base.placement;
                std::ranges::copy(policy_settings(entries, bank, port, space), std::back_inserter(settings));
                const std::string name =
                    fmt::format("{}port {}{}", bank.empty() ? "" : "bank " + bank + ", ", port, group);
                try {
                    Layout layout = layout_of(place(with_settings(scenario, settings)));
                    candidates.push_back(placed(base, name, settings, std::move(layout), space));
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
