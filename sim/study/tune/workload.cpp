#include "sim/study/tune/workload.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "sim/observe/analysis/camping.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/study/frozen_inputs.hpp"

namespace stripesim {
namespace {

/// Simulating a flit's hop takes about as long as this many instructions.
constexpr double instructions_for_a_hop = 4;

struct SurveyStopped {};

class Surveyor : public TransferObserver {
public:
    explicit Surveyor(Workload& workload)
        : workload_(workload), plan_(workload.program.chip.floor_plan), layout_(layout_of(workload.program)) {
        for (const Kernel& kernel : workload.program.kernels) {
            for (const KernelCore& risc : kernel.cores) {
                positions_[{plan_.to_noc(risc.core), kernel.processor}] = workload.riscs.size();
                workload.riscs.emplace_back().entry = kernel.entry;
            }
        }
    }

    void issued(const Transfer& transfer) override {
        const std::size_t position = positions_.at({transfer.local, transfer.issuer.processor});
        RiscWork& risc = workload_.riscs[position];
        Demand demand = plan_.kind(transfer.remote) == TileKind::dram && !transfer.multicast
                            ? dram_demand(transfer, layout_[position], risc)
                            : core_demand(transfer, risc);
        demand.reading = transfer.kind == TransferKind::read;
        demand.on_other_noc = transfer.noc != layout_[position].noc;
        const auto key = std::tuple(position, demand.target, demand.bank, demand.other_core, demand.reading,
                                    demand.on_other_noc);
        const auto [known, is_new] = demands_.try_emplace(key, risc.demands.size());
        if (is_new) risc.demands.push_back(demand);
        risc.demands[known->second].vcs |= vc_bits(transfer.vc, transfer.static_vc);
        risc.demands[known->second].requests += 1;
        risc.demands[known->second].bytes += transfer.bytes;
    }

private:
    const Buffer* buffer_at(BufferType type, std::uint64_t address) const {
        for (const Buffer& buffer : workload_.program.buffers) {
            if (buffer.type == type && address >= buffer.address &&
                address - buffer.address < bytes_per_bank(buffer))
                return &buffer;
        }
        return nullptr;
    }

    Demand core_demand(const Transfer& transfer, RiscWork& risc) const {
        const Buffer* buffer = buffer_at(BufferType::l1, transfer.remote_address);
        const bool interleaved = buffer && buffer->layout == BufferLayout::interleaved;
        const bool own = transfer.remote == transfer.local && !interleaved;
        risc.multicasts |= transfer.multicast.has_value();
        risc.names_cores |= risc.multicasts || (!own && !interleaved);
        Demand demand;
        demand.target = own ? Demand::Target::own_core : Demand::Target::other_core;
        demand.other_core = transfer.multicast ? transfer.multicast->end : transfer.remote;
        return demand;
    }

    Demand dram_demand(const Transfer& transfer, const Seat& seat, RiscWork& risc) const {
        const auto& banks = plan_.banks();
        const auto group = plan_.group_at(transfer.remote);
        const auto bank = std::find_if(banks.rbegin(), banks.rend(), [&](const DramBank& candidate) {
            return candidate.group == group && candidate.offset <= transfer.remote_address;
        });
        const Buffer* buffer = buffer_at(BufferType::dram, transfer.remote_address - bank->offset);
        const bool reads_a_copy = buffer && buffer->layout == BufferLayout::replicated &&
                                  buffer->banks.size() == banks.size() && transfer.kind == TransferKind::read;
        risc.tied_to_bank |= !reads_a_copy && !(buffer && buffer->layout == BufferLayout::interleaved);
        Demand demand;
        demand.bank = static_cast<int>(banks.rend() - bank) - 1;
        if (reads_a_copy && demand.bank == seat.bank) demand.target = Demand::Target::own_bank;
        return demand;
    }

    Workload& workload_;
    FloorPlan plan_;
    Layout layout_;
    std::map<std::pair<NocCoord, Processor>, std::size_t> positions_;
    std::map<std::tuple<std::size_t, Demand::Target, int, NocCoord, bool, bool>, std::size_t> demands_;
};

double bytes_of(const RiscWork& risc) {
    double bytes = 0;
    for (const Demand& demand : risc.demands) bytes += demand.bytes;
    return bytes;
}

/// In a steady run a RISC moves what its seat lets it, which says nothing of what it would move from another.
void even_out_kernels(std::vector<RiscWork>& riscs) {
    std::map<std::size_t, double> most_bytes;
    for (const RiscWork& risc : riscs)
        most_bytes[risc.entry] = std::max(most_bytes[risc.entry], bytes_of(risc));
    for (RiscWork& risc : riscs) {
        const double scale = most_bytes[risc.entry] / std::max(bytes_of(risc), 1.0);
        for (Demand& demand : risc.demands) {
            demand.bytes *= scale;
            demand.requests *= scale;
        }
    }
}

double cost_of_simulating(const Launch& launch) {
    const double whole_run = static_cast<double>(launch.cycles()) /
                             static_cast<double>(std::max<Cycle>(launch.load_span().length(), 1));
    double cost = 0;
    for (const LinkLoad& link : launch.loads.links) cost += static_cast<double>(link.flits) * whole_run;
    for (const RiscResult& risc : launch.riscs)
        cost += static_cast<double>(risc.instructions) / instructions_for_a_hop;
    return cost;
}

}  // namespace

Layout layout_of(const Program& program) {
    Layout layout;
    for (const Kernel& kernel : program.kernels) {
        for (const KernelCore& risc : kernel.cores)
            layout.push_back({risc.core, kernel.noc, risc.bank, risc.ports});
    }
    return layout;
}

std::vector<int> RiscWork::banks_from(const Seat& seat) const {
    std::set<int> banks;
    for (const Demand& demand : demands) {
        if (demand.in_dram()) banks.insert(demand.bank_from(seat));
    }
    return {banks.begin(), banks.end()};
}

bool RiscWork::enter_safely(EndpointLedger& ledger, const FloorPlan& plan, const Seat& seat, int bank) const {
    bool safe = true;
    for (const Demand& demand : demands) {
        if (!demand.in_dram() || demand.bank_from(seat) != bank) continue;
        const int noc = seat.noc ^ demand.on_other_noc;
        const int port = demand.on_other_noc ? plan.table_port("tt-metal", bank, noc)
                                             : seat.ports[static_cast<std::size_t>(bank)];
        safe &= ledger.add({bank, port, noc, demand.reading, demand.vcs}) == EndpointHazard::none;
    }
    return safe;
}

std::optional<Workload> survey(Program program, const std::function<bool()>& stop) {
    Workload workload;
    workload.program = std::move(program);
    Surveyor surveyor(workload);
    SimulateOptions options;
    options.check = false;
    options.observers = {&surveyor};
    options.progress = [&](const Progress& /*progress*/) {
        if (stop()) throw SurveyStopped{};
    };
    try {
        const Launch launch = simulate(workload.program, compile_frozen(workload.program), options);
        if (launch.window) even_out_kernels(workload.riscs);
        workload.simulation_cost = cost_of_simulating(launch);
        workload.camping = find_camping(launch);
    } catch (const SurveyStopped&) {
        return std::nullopt;
    }
    return workload;
}

}  // namespace stripesim
