#include "sim/device/capture/ports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "models/riscv/hart.hpp"
#include "models/tensix/tile_registers.hpp"
#include "sim/input/scope.hpp"
#include "sim/machine/policies/port_policies.hpp"

namespace stripesim {
namespace {

/// Where a table's entry has its coordinates: at the bottom on Blackhole, and four bits up on Wormhole.
constexpr std::array entry_shifts{0U, 4U};

class PortChooser {
public:
    PortChooser(const FloorPlan& plan, const std::vector<DramUser>& users)
        : plan_(plan), policies_(port_policies(plan.spec())), ports_(plan) {
        for (const PortPolicy& policy : policies_) names_.push_back(policy.name);
        names_.emplace_back("captured");
        const auto uses = [&](int noc) { return std::ranges::count(users, noc, &DramUser::noc) > 0; };
        if (!uses(0) || !uses(1)) return;
        for (int noc = 0; noc < noc_count; ++noc) ports_.reserve(noc);
    }

    /// Nothing if the table is to stay as it is.
    std::optional<int> choose(Field field, const DramUser& user, int bank) {
        const PortUse& use = ports_.on(user.noc);
        if (field.is_list()) {
            field = field.items(plan_.banks().size(), "one port, or a list with one for each bank")
                        .at(static_cast<std::size_t>(bank));
        }
        if (!field.is_text()) return taken(user, bank, field.integer(0, use.ports() - 1));
        const std::size_t policy = field.choice(names_, "port policy");
        if (policy == policies_.size()) return std::nullopt;
        try {
            return taken(user, bank, policies_[policy].choose(use, plan_.to_noc(user.core), bank));
        } catch (const InputError& error) {
            field.fail(error.what());
        }
    }

private:
    int taken(const DramUser& user, int bank, int port) {
        ports_.take(user.noc, bank, port);
        ports_.add_stream(user.noc, bank, port);
        return port;
    }

    const FloorPlan& plan_;
    std::vector<PortPolicy> policies_;
    Names names_;
    NocPorts ports_;
};

}  // namespace

std::vector<PortChoice> choose_ports(Scope& scope, const Field& table, const FloorPlan& plan,
                                     const CapturedLaunch& launch) {
    std::vector<PortChoice> choices;
    if (!table.has("port")) return choices;
    const auto port_for = [&](const DramUser& user, int bank) {
        scope.set("x", Value::integer(user.core.x));
        scope.set("y", Value::integer(user.core.y));
        scope.set("noc", Value::integer(user.noc));
        scope.set("bank", Value::integer(bank));
        return table.at("port");
    };
    PortChooser chooser(plan, launch.dram_users);
    // A mistake is one even where it changes nothing.
    if (launch.dram_users.empty()) chooser.choose(port_for({}, 0), {}, 0);
    for (const DramUser& user : launch.dram_users) {
        for (const int bank : user.banks) {
            const Field field = port_for(user, bank);
            const auto port = chooser.choose(field, user, bank);
            if (!port) continue;
            if (!launch.port_tables.contains(user.processor))
                field.fail(
                    "the firmware's table of DRAM endpoints was not found when this launch was captured");
            choices.push_back({user.core, user.processor, user.noc, bank, *port});
        }
    }
    return choices;
}

void write_ports(Session& session, const Capture& capture) {
    const FloorPlan& plan = session.floor_plan();
    for (const PortChoice& choice : capture.ports) {
        const NocCoord tile = plan.to_noc(choice.core);
        const auto& ports = plan.banks()[static_cast<std::size_t>(choice.bank)].ports;
        const auto index = static_cast<std::uint64_t>(choice.noc * std::ssize(plan.banks()) + choice.bank);
        const std::uint64_t address = tile_register::local_ram_window(choice.processor) +
                                      (capture.port_tables.at(choice.processor) - local_ram_address) +
                                      2 * index;
        const auto entry_of = [&](NocCoord port, unsigned shift) {
            return static_cast<std::uint16_t>(pack_coordinates(plan.to_translated(port, choice.noc))
                                              << shift);
        };
        std::array<std::uint8_t, 2> old{};
        session.host().read(tile, address, old);
        const auto* shift = std::ranges::find_if(entry_shifts, [&](unsigned bits) {
            return std::ranges::any_of(ports, [&](NocCoord port) {
                return entry_of(port, bits) == std::bit_cast<std::uint16_t>(old);
            });
        });
        if (shift == entry_shifts.end()) {
            throw InputError(
                {capture.file},
                fmt::format("the firmware's table names no endpoint of bank {}, so 'port' cannot "
                            "be applied",
                            choice.bank));
        }
        session.host().write_values(
            tile, address, std::array{entry_of(ports[static_cast<std::size_t>(choice.port)], *shift)});
    }
}

}  // namespace stripesim
