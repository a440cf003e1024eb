#include "sim/observe/launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

namespace stripesim {

namespace {

SharedRows find_shared_rows(const Launch& launch) {
    SharedRows shared;
    std::set<std::pair<NocCoord, NocCoord>> pairs;
    const auto& endpoints = launch.loads.endpoints;
    for (auto a = endpoints.begin(); a != endpoints.end(); ++a) {
        for (auto b = a + 1; b != endpoints.end(); ++b) {
            if (a->requests == 0 || b->requests == 0 || a->noc != b->noc || a->tile.y != b->tile.y) continue;
            if (pairs.empty()) {
                shared.first =
                    fmt::format("first: ports {} and {} on row {}", launch.map.endpoint_name(a->tile),
                                launch.map.endpoint_name(b->tile), a->tile.y);
            }
            pairs.emplace(a->tile, b->tile);
        }
    }
    shared.count = static_cast<int>(pairs.size());
    return shared;
}

}  // namespace

void Launch::analyse() {
    bottleneck = find_bottleneck(*this);
    shared_rows = find_shared_rows(*this);
    best_rate = find_best_rate(traffic.flows, chip, map);
}

double Launch::gbps() const {
    const auto bytes = window ? traffic.window_bytes : traffic.bytes_read + traffic.bytes_written;
    const Cycle length = load_span().length();
    return length > 0 ? static_cast<double>(bytes) / to_ns(length) : 0;
}

bool Launch::has_errors() const {
    return std::ranges::any_of(findings,
                               [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace stripesim
