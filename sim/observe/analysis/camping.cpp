#include "sim/observe/analysis/camping.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace stripesim {
namespace {

/// Fewer cores than this meet on a bank by chance.
constexpr int least_campers = 4;
constexpr double least_camping_share = 0.6;

std::optional<Camping> camping_among(const Launch& launch, bool reading) {
    const std::size_t banks = launch.map.plan().banks().size();
    std::vector<std::vector<int>> askers_by_step;
    std::vector<int> requests_by_bank(banks);
    std::set<NocCoord> cores;
    for (const BankWalk& walk : launch.traffic.walks) {
        if (walk.reading != reading) continue;
        cores.insert(walk.local);
        if (askers_by_step.size() < walk.banks.size())
            askers_by_step.resize(walk.banks.size(), std::vector<int>(banks));
        for (std::size_t step = 0; const std::size_t bank : walk.banks) {
            ++askers_by_step[step++][bank];
            ++requests_by_bank[bank];
        }
    }
    double together = 0;
    for (const std::vector<int>& askers : askers_by_step) {
        if (const int most = std::ranges::max(askers); most >= least_campers) together += most;
    }
    const double requests = std::reduce(requests_by_bank.begin(), requests_by_bank.end());
    if (together == 0 || together < least_camping_share * requests) return std::nullopt;
    Camping camping{static_cast<int>(cores.size()), reading, together / requests, std::nullopt};
    const auto busiest = std::ranges::max_element(requests_by_bank);
    if (*busiest >= least_camping_share * requests)
        camping.bank = static_cast<int>(busiest - requests_by_bank.begin());
    return camping;
}

}  // namespace

std::optional<Camping> find_camping(const Launch& launch) {
    std::uint64_t read = 0;
    std::uint64_t written = 0;
    for (const EndpointLoad& endpoint : launch.loads.endpoints) {
        read += endpoint.bytes_read;
        written += endpoint.bytes_written;
    }
    for (const bool reading : {true, false}) {
        const bool matters = 4 * (reading ? read : written) >= read + written;
        if (const auto camping = matters ? camping_among(launch, reading) : std::nullopt) return camping;
    }
    return std::nullopt;
}

}  // namespace stripesim
