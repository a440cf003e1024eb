#include "sim/replay/dram_targets.hpp"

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

}  // namespace

void assign_dram_addresses(const FloorPlan& floor_plan, Scripts& scripts) {
    std::vector<std::uint64_t> next(floor_plan.banks().size());
    for (Script& script : scripts.riscs) {
        for (ScriptStep& step : script.steps) {
            const auto bank = bank_reached(floor_plan, step);
            if (!bank) continue;
            if (next[*bank] + step.transfer.bytes > address_span) next[*bank] = 0;
            step.transfer.remote_address = floor_plan.banks()[*bank].offset + next[*bank];
            next[*bank] += (step.transfer.bytes + 63) / 64 * 64;
        }
    }
}

}  // namespace stripesim
