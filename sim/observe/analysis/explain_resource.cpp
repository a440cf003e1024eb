#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/observe/analysis/explain.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Who and what uses a resource.
struct Sharers {
    Sharers(const std::vector<Flow>& flows, const ChipMap& map) {
        std::set<NocCoord> tiles;
        std::uint64_t bytes = 0;
        std::uint64_t read_bytes = 0;
        for (const Flow& flow : flows) {
            tiles.insert(flow.local);
            bytes += flow.bytes;
            if (flow.kind != TransferKind::read) continue;
            read_bytes += flow.bytes;
            if (map.is_endpoint(flow.remote)) ports.emplace(map.endpoint_name(flow.remote), flow.remote);
        }
        reads = 2 * read_bytes > bytes;
        mixed = 5 * std::min(read_bytes, bytes - read_bytes) > bytes;
        cores = tiles.size() == 1 ? map.tile_name(*tiles.begin()) : counted(std::ssize(tiles), "core");
    }

    std::string traffic() const {
        return fmt::format("{} by {}", mixed ? "reads and writes" : reads ? "reads" : "writes", cores);
    }

    std::string port_names() const {
        std::vector<std::string> names;
        names.reserve(ports.size());
        for (const auto& [name, tile] : ports) names.push_back(name);
        return (ports.size() == 1 ? "port " : "ports ") + listed(names);
    }

    /// The row or column that all the ports lie on, if they do.
    std::string shared_line() const {
        const NocCoord first = ports.begin()->second;
        const auto all_have = [&](int NocCoord::*axis) {
            return std::ranges::all_of(ports,
                                       [&](const auto& port) { return port.second.*axis == first.*axis; });
        };
        if (ports.size() > 1 && all_have(&NocCoord::y)) return fmt::format(", which share row {}", first.y);
        if (ports.size() > 1 && all_have(&NocCoord::x))
            return fmt::format(", which share column {}", first.x);
        return "";
    }

    bool reads = false;
    bool mixed = false;
    std::string cores;
    /// The endpoints that are read from.
    std::map<std::string, NocCoord> ports;
};

struct Diagnosis {
    std::string busy_with;
    std::string advice;
};

Diagnosis diagnose_link(const Resource& link, const Sharers& sharers, const std::vector<Flow>& flows,
                        bool from_tt_metal) {
    if (flows.empty()) return {"requests and acknowledgements", "Try fewer, larger transfers."};
    if (!sharers.reads || sharers.mixed || sharers.ports.empty()) {
        return {sharers.traffic(),
                fmt::format("Try NoC {} for some of this traffic, or cores in other rows and columns.",
                            1 - link.noc)};
    }
    return {
        fmt::format("responses from {}{}", sharers.port_names(), sharers.shared_line()),
        from_tt_metal
            ? "Try readers nearer their banks, the other NoC for some of them, or fewer bytes."
            : "Try ports in different rows (port = \"greedy\"), ports nearer their readers (\"nearest\"), or "
              "stripesim tune."};
}

Diagnosis diagnose_channel(const Resource& channel, const Sharers& sharers, const Launch& launch) {
    double all_banks = 0;
    double own_bank = 0;
    int own_channels = 0;
    int live_channels = 0;
    for (const ChannelLoad& other : launch.loads.channels) {
        if (!launch.map.bank_of(other.group)) continue;
        ++live_channels;
        all_banks += load_of(launch, other.busy_cycles);
        if (other.group != channel.group) continue;
        ++own_channels;
        own_bank += load_of(launch, other.busy_cycles);
    }
    const auto keeps_up = [&](double load, int channels) { return load / channels > 0.8 * channel.load; };
    const char* advice = "Try spreading the data over more banks: interleave it, or replicate it.";
    if (!keeps_up(own_bank, own_channels)) {
        advice = "The bank's other channel has time to spare: try a larger or shifted range of addresses.";
    } else if (keeps_up(all_banks, live_channels)) {
        advice = channel.load >= saturated_load
                     ? "All of DRAM is as busy: move fewer bytes, by keeping data in L1 or multicasting it."
                     : "The load is even, but the channels idle between bursts: try more cores, or more of "
                       "each bank's ports.";
    }
    return {sharers.traffic(), advice};
}

Diagnosis diagnose_tile(const Resource& resource, const Sharers& sharers, const FlowTotals& totals,
                        const Launch& launch) {
    const ChipMap& map = launch.map;
    if (resource.part == Resource::Part::request_intake) {
        return {fmt::format("requests, not bytes: {}, {:.0f} bytes at a time", sharers.traffic(),
                            totals.request_bytes),
                map.is_endpoint(resource.tile)
                    ? "Try larger pages, so that there are fewer requests, or more of the bank's ports."
                    : "Try fewer increments, or counters on several cores."};
    }
    if (map.is_endpoint(resource.tile)) {
        return {
            sharers.traffic(),
            launch.from_tt_metal
                ? "Try both NoCs, which reach a bank through different ports, or more banks."
                : "Try the bank's other ports too (port = \"round-robin\" or \"greedy\"), or more banks."};
    }
    return {sharers.traffic(), "One core moves a flit a cycle on each NoC: try more cores, or both NoCs."};
}

}  // namespace

Bottleneck explain_resource(const Resource& resource, const Launch& launch) {
    const auto flows = flows_through(resource, launch);
    const Sharers sharers(flows, launch.map);
    const FlowTotals totals = total_flows(flows, launch);
    const Diagnosis diagnosis =
        resource.part == Resource::Part::link ? diagnose_link(resource, sharers, flows, launch.from_tt_metal)
        : resource.part == Resource::Part::channel ? diagnose_channel(resource, sharers, launch)
                                                   : diagnose_tile(resource, sharers, totals, launch);
    const std::string where = resource_name(resource, launch.map);
    const std::string sentence =
        fmt::format("{} is {} busy with {}.", where, percent(resource.load), diagnosis.busy_with);
    std::string evidence;
    if (totals.latency > 1.5 * totals.idle_latency) {
        evidence =
            fmt::format("Transfers queue behind it: they take {} cycles, against about {} on an idle chip.",
                        with_commas(std::llround(totals.latency)),
                        with_commas(10 * std::llround(totals.idle_latency / 10)));
    } else if (resource.load < saturated_load) {
        evidence = "That is its mean: RISCs wait for it during bursts.";
    }
    Bottleneck found{kind_of(resource, launch.map),
                     where,
                     resource.load,
                     sentence,
                     diagnosis.advice,
                     evidence,
                     {resource.tile},
                     resource.noc};
    if (resource.part == Resource::Part::link) found.tiles = {resource.link.from, resource.link.to};
    if (resource.part == Resource::Part::channel) {
        found.tiles = std::ranges::find(launch.map.plan().banks(), resource.group, &DramBank::group)->ports;
        found.noc.reset();
    }
    return found;
}

void add_camping(Bottleneck& limit, const Camping& camping, const Launch& launch) {
    const std::string cores = counted(camping.cores, "core");
    const char* requests = camping.reading ? "reads" : "writes";
    if (camping.bank) {
        limit.sentence += fmt::format(" {} camp on bank {}, which has {} of their {}.", cores, *camping.bank,
                                      percent(camping.share), requests);
        // The bank's other ports come first while its channels have room.
        if (limit.kind == BottleneckKind::channel || launch.from_tt_metal) {
            limit.advice = fmt::format(
                "Try spreading the data over all {} banks: interleave it, with a stride "
                "that shares no factor with that number.",
                launch.map.plan().banks().size());
        }
        return;
    }
    limit.sentence += fmt::format(
        " {} camp on one bank at a time: they walk the banks in step, with {} of their {} going to the same "
        "one.",
        cores, percent(camping.share), requests);
    limit.advice = "Try staggering them: start each core on another bank, or pad each core's pages by one.";
}

}  // namespace stripesim
