#include "sim/study/tune/search_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/scenario/place/kernel_arguments.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

/// The host table lists the banks that a RISC does not use too, so where a port can be unsafe they get
/// tt-metal's.
Value port_value(const FloorPlan& plan, const RiscWork& risc, const Seat& seat) {
    const std::vector<int> used = risc.banks_from(seat);
    const auto port_of = [&](int bank) { return seat.ports[static_cast<std::size_t>(bank)]; };
    const int first = used.empty() ? 0 : port_of(used.front());
    std::vector<int> ports(seat.ports.size(), first);
    const bool only_its_own = seat.noc == 0 && used.size() == 1 && used.front() == seat.bank;
    if (plan.spec().endpoint_errata && !only_its_own) {
        for (int bank = 0; int& port : ports) port = plan.table_port("tt-metal", bank++, seat.noc);
    }
    for (const int bank : used) ports[static_cast<std::size_t>(bank)] = port_of(bank);
    return std::ranges::count(ports, first) == std::ssize(ports) ? Value::integer(first)
                                                                 : Value::integers(ports);
}

/// Reads on NoC 0 alone can take any ports.
bool only_reads_on_noc_0(const RiscWork& risc, const Seat& seat) {
    return std::ranges::all_of(risc.demands, [&](const Demand& demand) {
        return !demand.in_dram() || (demand.reading && (seat.noc ^ demand.on_other_noc) == 0);
    });
}

Value core_value(LogicalCoord core) { return Value::integers(std::array{core.x, core.y}); }

std::vector<LogicalCoord> cores_holding(const Buffer& buffer, const Program& program) {
    std::vector<LogicalCoord> cores;
    cores.reserve(buffer.banks.size());
    for (const int bank : buffer.banks) cores.push_back(program.l1_banks[static_cast<std::size_t>(bank)]);
    return cores;
}

bool same_arguments(const Kernel& a, const Kernel& b) {
    return same_shared_arguments(a, b) &&
           std::ranges::equal(a.cores, b.cores, {}, &KernelCore::runtime_args, &KernelCore::runtime_args);
}

/// Whether each CB or semaphore is still on the cores that it was on, after they have moved.
template <class Items>
bool follow_their_cores(const Items& before, const Items& after,
                        const std::map<LogicalCoord, LogicalCoord>& moved) {
    return std::ranges::equal(before, after, [&](const auto& a, const auto& b) {
        return std::ranges::equal(a.cores, b.cores, [&](LogicalCoord from, LogicalCoord to) {
            return moved.contains(from) && moved.at(from) == to;
        });
    });
}

}  // namespace

SearchSpace::SearchSpace(const Scenario& scenario, const Workload& workload, Freedoms freedoms)
    : scenario_(scenario),
      workload_(workload),
      plan_(workload.program.chip.floor_plan),
      given_(layout_of(workload.program)),
      ports_are_free_(freedoms.ports) {
    for (const RiscWork& risc : workload.riscs) {
        if (std::ranges::any_of(risc.demands, &Demand::in_dram)) port_entries_.insert(risc.entry);
    }
    if (port_entries_.empty())
        notes_.emplace_back("No kernel uses DRAM, so there are no ports or banks to choose.");
    find_free_banks();
    if (freedoms.nocs) find_free_nocs();
    has_hazards_ = plan_.spec().endpoint_errata &&
                   (freedoms.nocs || !std::ranges::equal(workload.riscs, given_, only_reads_on_noc_0));
    if (!freedoms.cores) return;
    for (const Buffer& buffer : workload.program.buffers) {
        if (buffer.type == BufferType::l1 && buffer.layout != BufferLayout::interleaved)
            moving_buffers_.push_back(&buffer);
    }
    const std::string reason = why_cores_stay();
    cores_move_ = reason.empty();
    if (cores_move_) return;
    moving_buffers_.clear();
    notes_.push_back("The cores stay where they are: " + reason + ".");
}

void SearchSpace::take_usual_ports(Seat& seat) const {
    for (int bank = 0; int& port : seat.ports) port = plan_.table_port("tt-metal", bank++, seat.noc);
}

bool SearchSpace::needs_port_table(const Layout& layout) const {
    for (std::size_t k = 0; k < layout.size(); ++k) {
        const Seat& seat = layout[k];
        for (const int bank : workload_.riscs[k].banks_from(seat)) {
            if (seat.ports[static_cast<std::size_t>(bank)] != plan_.table_port("tt-metal", bank, seat.noc))
                return true;
        }
    }
    return false;
}

bool SearchSpace::is_safe(const Layout& layout) const {
    EndpointLedger ledger(plan_);
    for (std::size_t k = 0; k < layout.size(); ++k) {
        for (const int bank : workload_.riscs[k].banks_from(layout[k])) {
            if (!workload_.riscs[k].enter_safely(ledger, plan_, layout[k], bank)) return false;
        }
    }
    return true;
}

void SearchSpace::find_free_banks() {
    std::set<std::size_t> with_bank;
    for (std::size_t k = 0; k < given_.size(); ++k) {
        const RiscWork& risc = workload_.riscs[k];
        if (given_[k].bank) with_bank.insert(risc.entry);
        if (std::ranges::count(risc.demands, Demand::Target::own_bank, &Demand::target) > 0)
            bank_entries_.insert(risc.entry);
    }
    for (const RiscWork& risc : workload_.riscs) {
        if (risc.tied_to_bank) bank_entries_.erase(risc.entry);
    }
    for (const std::size_t entry : with_bank) {
        if (bank_entries_.contains(entry) || !port_entries_.contains(entry)) continue;
        notes_.push_back(fmt::format(
            "The banks of kernels[{}] stay as given: its data is not replicated in every bank.", entry));
    }
}

void SearchSpace::find_free_nocs() {
    for (const Seat& seat : given_) free_nocs_.insert(seat.core);
    const std::size_t cores = free_nocs_.size();
    for (std::size_t k = 0; k < given_.size(); ++k) {
        const RiscWork& risc = workload_.riscs[k];
        if (risc.multicasts || std::ranges::any_of(risc.demands, &Demand::on_other_noc))
            free_nocs_.erase(given_[k].core);
    }
    if (free_nocs_.size() < cores)
        notes_.emplace_back("Cores that multicast, or that name a NoC themselves, keep their NoCs.");
}

std::string SearchSpace::why_cores_stay() const {
    const Program& program = workload_.program;
    if (std::ranges::any_of(workload_.riscs, &RiscWork::names_cores)) return "the kernels address each other";
    for (const Buffer* buffer : moving_buffers_) {
        const auto has_kernel = [&](LogicalCoord core) {
            return std::ranges::count(given_, core, &Seat::core) > 0;
        };
        const bool takes_any_cores =
            buffer->layout != BufferLayout::block_sharded && buffer->layout != BufferLayout::bank;
        if (!takes_any_cores || !std::ranges::all_of(cores_holding(*buffer, program), has_kernel))
            return "an L1 buffer lies on particular cores";
    }

    Layout shifted = given_;
    std::map<LogicalCoord, LogicalCoord> moved;
    for (Seat& seat : shifted) {
        const LogicalCoord from = seat.core;
        moved[from] = seat.core = {(from.x + 1) % plan_.kernel_width(), (from.y + 1) % plan_.kernel_height()};
    }
    try {
        const Program trial = place(with_settings(scenario_, settings_for(shifted)));
        // An accessor's arguments list its buffer's cores, and may follow them.
        const Program unmoved = place(with_settings(scenario_, buffer_settings(shifted)));
        if (!std::ranges::equal(unmoved.kernels, trial.kernels, same_arguments))
            return "the arguments depend on x and y";
        if (follow_their_cores(program.cbs, trial.cbs, moved) &&
            follow_their_cores(program.semaphores, trial.semaphores, moved))
            return "";
        return "a CB or semaphore lists its own cores";
    } catch (const InputError&) {
        return "the scenario's expressions depend on x and y";
    }
}

Settings SearchSpace::buffer_settings(const Layout& layout) const {
    Settings settings;
    for (const Buffer* buffer : moving_buffers_) {
        Value::List cores;
        for (const LogicalCoord core : cores_holding(*buffer, workload_.program)) {
            const auto risc = std::ranges::find(given_, core, &Seat::core) - given_.begin();
            cores.push_back(core_value(layout[static_cast<std::size_t>(risc)].core));
        }
        settings.push_back({"buffers." + buffer->name + ".cores", inline_toml(Value(cores))});
    }
    return settings;
}

Settings SearchSpace::settings_for(const Layout& layout) const {
    const bool cores_moved = !std::ranges::equal(layout, given_, {}, &Seat::core, &Seat::core);
    const bool nocs_changed = !std::ranges::equal(layout, given_, {}, &Seat::noc, &Seat::noc);
    const bool own_ports = needs_port_table(layout);
    std::map<std::string, Value::List> lists;
    for (std::size_t k = 0; k < layout.size(); ++k) {
        const RiscWork& risc = workload_.riscs[k];
        const Seat& seat = layout[k];
        const std::string kernel = fmt::format("kernels.{}.", risc.entry);
        if (cores_moved) lists[kernel + "cores"].push_back(core_value(seat.core));
        if (cores_moved || nocs_changed) lists[kernel + "noc"].push_back(Value::integer(seat.noc));
        if (seat.bank) lists[kernel + "bank"].push_back(Value::integer(*seat.bank));
        if (own_ports && port_entries_.contains(risc.entry))
            lists[kernel + "port"].push_back(port_value(plan_, risc, seat));
    }
    Settings settings = cores_moved ? buffer_settings(layout) : Settings{};
    for (const std::size_t entry : port_entries_) {
        if (!own_ports) settings.push_back({fmt::format("kernels.{}.port", entry), "tt-metal"});
    }
    for (const auto& [key, list] : lists) {
        const auto is_first_number = [first = list[0].whole_number()](const Value& item) {
            return first && item.whole_number() == first;
        };
        settings.push_back(
            {key, inline_toml(std::ranges::all_of(list, is_first_number) ? list[0] : Value(list))});
    }
    return settings;
}

}  // namespace stripesim
