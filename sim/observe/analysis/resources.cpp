#include "sim/observe/analysis/resources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/observe/names.hpp"

namespace stripesim {
namespace {

using Part = Resource::Part;

/// Loads this close to the highest are taken as equal.
constexpr double about_as_busy = 0.97;

std::vector<Resource> list_resources(const Launch& launch) {
    const auto load = [&](auto cycles) { return load_of(launch, static_cast<double>(cycles)); };
    std::vector<Resource> all;
    for (const LinkLoad& link : launch.loads.links) {
        all.push_back({.part = Part::link, .load = load(link.flits), .noc = link.noc, .link = link.link});
    }
    for (const NiuLoad& niu : launch.loads.nius) {
        all.push_back({Part::way_out, load(niu.flits_sent), niu.noc, niu.tile});
        all.push_back({Part::way_in, load(niu.flits_received), niu.noc, niu.tile});
    }
    for (const EndpointLoad& endpoint : launch.loads.endpoints) {
        all.push_back({Part::request_intake, load(endpoint.request_cycles), endpoint.noc, endpoint.tile});
        all.push_back({Part::endpoint, load(endpoint.busy_cycles), endpoint.noc, endpoint.tile});
    }
    std::map<std::pair<int, NocCoord>, std::uint64_t> increments;
    for (const Flow& flow : launch.traffic.flows) {
        if (flow.kind == TransferKind::atomic_increment) increments[{flow.noc, flow.remote}] += flow.requests;
    }
    for (const auto& [niu, count] : increments) {
        all.push_back({Part::request_intake, load(static_cast<double>(count) * launch.chip.niu.atomic_cycles),
                       niu.first, niu.second});
    }
    for (const ChannelLoad& channel : launch.loads.channels) {
        all.push_back({.part = Part::channel,
                       .load = load(channel.busy_cycles),
                       .group = channel.group,
                       .channel = channel.channel});
    }
    return all;
}

/// Links are equally full all the way down from where their streams meet. This goes back up to that place.
Resource merge_point(Resource link, const std::vector<Resource>& busiest) {
    for (std::size_t step = 0; step < busiest.size(); ++step) {
        const auto before = std::ranges::find_if(busiest, [&](const Resource& other) {
            return other.part == Part::link && other.noc == link.noc && other.link.to == link.link.from;
        });
        if (before == busiest.end()) break;
        link = *before;
    }
    return link;
}

bool serves(const Resource& resource, const Flow& flow, const ChipMap& map) {
    if (resource.part == Part::channel) return map.plan().group_at(flow.remote) == resource.group;
    if (flow.noc != resource.noc) return false;
    if (resource.part == Part::link) return std::ranges::count(map.payload_route(flow), resource.link) > 0;
    if (flow.remote == resource.tile || flow.local == resource.tile) return true;
    return flow.multicast && resource.part == Part::way_in &&
           std::ranges::count(map.routes(flow.noc).tiles_in(*flow.multicast), resource.tile) > 0;
}

}  // namespace

double load_of(const Launch& launch, double busy_cycles) {
    return std::min(1.0, busy_cycles / static_cast<double>(std::max<Cycle>(launch.load_span().length(), 1)));
}

double gbps_of(const Launch& launch, std::uint64_t bytes) {
    return static_cast<double>(bytes) / launch.to_ns(std::max<Cycle>(launch.load_span().length(), 1));
}

double endpoint_ceiling_gbps(const ChipSpec& chip, bool reading) {
    const DramSpec& dram = chip.dram;
    return std::min({chip.noc.flit_bytes * chip.clock_mhz / 1000, reading ? dram.read_gbps : dram.write_gbps,
                     group_gbps(chip)});
}

std::optional<Resource> limiting_resource(const Launch& launch,
                                          const std::function<bool(const Resource&)>& eligible) {
    std::vector<Resource> busiest = list_resources(launch);
    std::erase_if(busiest, [&](const Resource& resource) {
        return resource.load <= 0 || (eligible && !eligible(resource));
    });
    if (busiest.empty()) return std::nullopt;
    const double highest = std::ranges::max(busiest, {}, &Resource::load).load;

    std::erase_if(busiest, [&](const Resource& resource) { return resource.load < about_as_busy * highest; });
    const Resource first = std::ranges::min(
        busiest, {}, [](const Resource& resource) { return std::pair(resource.part, -resource.load); });
    return first.part == Part::link ? merge_point(first, busiest) : first;
}

std::optional<Resource> limiting_resource_of(const std::vector<Flow>& flows, const Launch& launch) {
    std::set<std::pair<int, Link>> links;
    for (const Flow& flow : flows) {
        for (const Link& link : launch.map.payload_route(flow)) links.emplace(flow.noc, link);
    }
    return limiting_resource(launch, [&](const Resource& resource) {
        if (resource.part == Part::link) return links.contains({resource.noc, resource.link});
        return std::ranges::any_of(flows,
                                   [&](const Flow& flow) { return serves(resource, flow, launch.map); });
    });
}

BottleneckKind kind_of(const Resource& resource, const ChipMap& map) {
    if (resource.part == Part::channel) return BottleneckKind::channel;
    if (resource.part == Part::request_intake) return BottleneckKind::request_rate;
    return resource.part != Part::link && map.is_endpoint(resource.tile) ? BottleneckKind::endpoint
                                                                         : BottleneckKind::link;
}

std::string resource_name(const Resource& resource, const ChipMap& map) {
    switch (resource.part) {
        case Part::channel:
            return fmt::format("channel {} of {}", resource.channel, map.group_name(resource.group));
        case Part::link:
            return fmt::format("link {}->{} on NoC {}", name_of(resource.link.from),
                               name_of(resource.link.to), resource.noc);
        default: break;
    }
    const char* link = resource.part == Part::way_in    ? "link into "
                       : resource.part == Part::way_out ? "link out of "
                                                        : "NIU of ";
    return fmt::format("{}{} on NoC {}", map.is_endpoint(resource.tile) ? "" : link,
                       map.tile_name(resource.tile), resource.noc);
}

std::vector<Flow> flows_through(const Resource& resource, const Launch& launch) {
    std::vector<Flow> flows;
    std::ranges::copy_if(launch.traffic.flows, std::back_inserter(flows),
                         [&](const Flow& flow) { return serves(resource, flow, launch.map); });
    return flows;
}

}  // namespace stripesim
