#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/noc/routes.hpp"

namespace stripesim {

/// A link carries one flit a cycle at most, so `flits` is also its busy cycles.
struct LinkLoad {
    int noc = 0;
    Link link;
    std::uint64_t flits = 0;
    std::uint64_t response_flits = 0;
};

/// The two links between a tile's NIU and its router.
struct NiuLoad {
    int noc = 0;
    NocCoord tile;
    std::uint64_t flits_sent = 0;
    std::uint64_t flits_received = 0;
};

struct EndpointLoad {
    int noc = 0;
    NocCoord tile;
    int group = 0;
    int port = 0;
    std::uint64_t requests = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    /// Time spent taking in requests, which it does at a fixed rate whatever their size.
    double request_cycles = 0;
    /// Time for which its own path to the channels, and not the NoC, held up the work that it had.
    double busy_cycles = 0;
};

struct ChannelLoad {
    int group = 0;
    int channel = 0;
    std::uint64_t bytes = 0;
    /// Bursts, and the gaps that timing rules and refresh force between them.
    double busy_cycles = 0;
};

/// The cycles for which each unit of a Tensix's coprocessor kept other instructions out.
struct CoprocessorLoad {
    NocCoord tile;
    std::array<double, 2> unpackers{};
    double matrix = 0;
    double vector = 0;
    double packers = 0;
};

/// Running totals since cycle 0. Every snapshot of a chip lists the same resources in the same order.
struct Loads {
    std::vector<LinkLoad> links;
    std::vector<NiuLoad> nius;
    std::vector<EndpointLoad> endpoints;
    std::vector<ChannelLoad> channels;
    std::vector<CoprocessorLoad> coprocessors;
};

}  // namespace stripesim
