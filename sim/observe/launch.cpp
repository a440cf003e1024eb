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

Loads loads_between(const Loads& earlier, Loads later) {
    for (std::size_t i = 0; i < earlier.links.size(); ++i) {
        later.links[i].flits -= earlier.links[i].flits;
        later.links[i].response_flits -= earlier.links[i].response_flits;
    }
    for (std::size_t i = 0; i < earlier.nius.size(); ++i) {
        later.nius[i].flits_sent -= earlier.nius[i].flits_sent;
        later.nius[i].flits_received -= earlier.nius[i].flits_received;
    }
    for (std::size_t i = 0; i < earlier.endpoints.size(); ++i) {
        later.endpoints[i].requests -= earlier.endpoints[i].requests;
        later.endpoints[i].bytes_read -= earlier.endpoints[i].bytes_read;
        later.endpoints[i].bytes_written -= earlier.endpoints[i].bytes_written;
        later.endpoints[i].request_cycles -= earlier.endpoints[i].request_cycles;
        later.endpoints[i].busy_cycles -= earlier.endpoints[i].busy_cycles;
    }
    for (std::size_t i = 0; i < earlier.channels.size(); ++i) {
        later.channels[i].bytes -= earlier.channels[i].bytes;
        later.channels[i].busy_cycles -= earlier.channels[i].busy_cycles;
    }
    for (std::size_t i = 0; i < earlier.coprocessors.size(); ++i) {
        later.coprocessors[i].unpackers[0] -= earlier.coprocessors[i].unpackers[0];
        later.coprocessors[i].unpackers[1] -= earlier.coprocessors[i].unpackers[1];
        later.coprocessors[i].matrix -= earlier.coprocessors[i].matrix;
        later.coprocessors[i].vector -= earlier.coprocessors[i].vector;
        later.coprocessors[i].packers -= earlier.coprocessors[i].packers;
    }
    return later;
}

void Launch::analyse() {
    find_bottlenecks(*this);
    roofline = find_roofline(*this);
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
