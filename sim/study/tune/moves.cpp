#include "sim/study/tune/moves.hpp"

#include <algorithm>

namespace stripesim {
namespace {

int& own_bank_port(Seat& seat) { return seat.ports[static_cast<std::size_t>(seat.bank.value())]; }

Move with_nocs_swapped(const Layout& layout, LogicalCoord core) {
    Move move;
    for (std::size_t k = 0; k < layout.size(); ++k) {
        if (layout[k].core == core) move.emplace_back(k, layout[k]).second.noc ^= 1;
    }
    return move;
}

}  // namespace

std::optional<std::vector<Layout>> every_layout(const SearchSpace& space, std::size_t most) {
    if (space.cores_move() || !space.bank_entries().empty() || most == 0) return std::nullopt;
    const Layout& given = space.given();
    std::vector<Layout> layouts{given};
    const auto branch = [&](std::size_t ways, const std::function<void(Layout&, int)>& choose) {
        const std::size_t known = layouts.size();
        if (known * ways > most) return false;
        for (std::size_t k = 0; k < known * ways; ++k) {
            if (k >= known) layouts.push_back(layouts[k % known]);
            choose(layouts[k], static_cast<int>(k / known));
        }
        return true;
    };
    std::set<LogicalCoord> cores;
    for (std::size_t risc = 0; risc < given.size(); ++risc) {
        const LogicalCoord core = given[risc].core;
        const auto swap_nocs = [&](Layout& layout, int swapped) {
            for (Seat& seat : layout) seat.noc ^= seat.core == core ? swapped : 0;
        };
        const bool is_choice = space.noc_is_free(risc) && !space.workload().riscs[risc].demands.empty();
        if (is_choice && cores.insert(core).second && !branch(noc_count, swap_nocs)) return std::nullopt;
    }
    for (Layout& layout : layouts) {
        for (Seat& seat : layout) space.take_usual_ports(seat);
    }
    const std::size_t ports = space.workload().program.chip.floor_plan.dram_groups[0].size();
    for (std::size_t risc = 0; risc < given.size() && space.ports_are_free(); ++risc) {
        for (const int bank : space.workload().riscs[risc].banks_from(given[risc])) {
            const auto set_port = [&](Layout& layout, int port) {
                layout[risc].ports[static_cast<std::size_t>(bank)] = port;
            };
            if (!branch(ports, set_port)) return std::nullopt;
        }
    }
    return layouts;
}

Moves::Moves(const SearchSpace& space, std::mt19937_64& random)
    : space_(space), random_(random), plan_(space.workload().program.chip.floor_plan) {
    const auto& riscs = space.workload().riscs;
    for (std::size_t k = 0; k < riscs.size(); ++k) {
        if (riscs[k].demands.empty()) continue;
        for (std::size_t demand = 0; demand < riscs[k].demands.size(); ++demand) {
            if (space.ports_are_free() && riscs[k].demands[demand].in_dram())
                choices_.push_back({Kind::port, k, demand});
        }
        if (space.bank_entries().contains(riscs[k].entry)) free_banks_.push_back(k);
        if (space.cores_move()) choices_.push_back({Kind::core, k});
        if (space.noc_is_free(k)) choices_.push_back({Kind::noc, k});
    }
    for (const std::size_t risc : free_banks_) choices_.push_back({Kind::bank, risc});
}

Move Moves::draw(const Layout& layout) {
    Move move = draw_any(layout);
    if (!space_.ports_are_free()) {
        for (auto& [risc, seat] : move) space_.take_usual_ports(seat);
        return move;
    }
    return !space_.has_hazards() || steer_round_hazards(layout, move) ? move : Move{};
}

/// Gives each new seat the next port that is safe, where its own is not. False if a bank has none.
bool Moves::steer_round_hazards(const Layout& layout, Move& move) const {
    const auto& riscs = space_.workload().riscs;
    const int banks = static_cast<int>(plan_.banks().size());
    const int ports = static_cast<int>(plan_.banks()[0].ports.size());
    EndpointLedger ledger(plan_);
    for (std::size_t k = 0; k < layout.size(); ++k) {
        if (std::ranges::count(move, k, &Move::value_type::first) > 0) continue;
        for (int bank = 0; bank < banks; ++bank) riscs[k].enter_safely(ledger, plan_, layout[k], bank);
    }
    for (auto& [risc, seat] : move) {
        for (const int bank : riscs[risc].banks_from(seat)) {
            const EndpointLedger before = ledger;
            int& port = seat.ports[static_cast<std::size_t>(bank)];
            for (int tried = 1; !riscs[risc].enter_safely(ledger, plan_, seat, bank); ++tried) {
                if (tried == ports) return false;
                ledger = before;
                port = (port + 1) % ports;
            }
        }
    }
    return true;
}

Move Moves::draw_any(const Layout& layout) {
    const Choice& choice = choices_[random_() % choices_.size()];
    if (choice.kind == Kind::port) return other_port(layout, choice);
    if (choice.kind == Kind::bank) return other_bank(layout, choice.risc);
    if (choice.kind == Kind::core) return other_core(layout, choice.risc);
    return with_nocs_swapped(layout, layout[choice.risc].core);
}

Move Moves::other_port(const Layout& layout, const Choice& choice) {
    Seat seat = layout[choice.risc];
    const auto bank =
        static_cast<std::size_t>(space_.workload().riscs[choice.risc].demands[choice.demand].bank_from(seat));
    const std::size_t ports = plan_.banks()[bank].ports.size();
    if (ports > 1) seat.ports[bank] = (seat.ports[bank] + 1 + below(ports - 1)) % static_cast<int>(ports);
    return {{choice.risc, seat}};
}

/// Most often a trade with another RISC, which keeps the banks as evenly loaded as they were.
Move Moves::other_bank(const Layout& layout, std::size_t risc) {
    Seat seat = layout[risc];
    const std::size_t partner = free_banks_[random_() % free_banks_.size()];
    if (partner == risc || below(4) == 0) {
        seat.bank = below(plan_.banks().size());
        own_bank_port(seat) = below(plan_.banks()[0].ports.size());
        return {{risc, seat}};
    }
    Seat other = layout[partner];
    const int port = own_bank_port(seat);
    const int other_port = own_bank_port(other);
    std::swap(seat.bank, other.bank);
    own_bank_port(seat) = other_port;
    own_bank_port(other) = port;
    return {{risc, seat}, {partner, other}};
}

Move Moves::other_core(const Layout& layout, std::size_t risc) {
    const LogicalCoord from = layout[risc].core;
    const LogicalCoord to{below(static_cast<std::size_t>(plan_.kernel_width())),
                          below(static_cast<std::size_t>(plan_.kernel_height()))};
    Move move;
    for (std::size_t k = 0; k < layout.size(); ++k) {
        const LogicalCoord core = layout[k].core;
        if (core == from || core == to)
            move.emplace_back(k, layout[k]).second.core = core == from ? to : from;
    }
    return move;
}

}  // namespace stripesim
