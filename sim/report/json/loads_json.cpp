#include <algorithm>

#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/names.hpp"
#include "sim/report/json/json_parts.hpp"

namespace stripesim {
namespace {

using nlohmann::json;

json link_json(const LinkLoad& link, const Launch& launch) {
    json record;
    record["noc"] = link.noc;
    record["from"] = link.link.from;
    record["to"] = link.link.to;
    record["flits"] = link.flits;
    record["response_flits"] = link.response_flits;
    record["load"] = load_of(launch, static_cast<double>(link.flits));
    return record;
}

json niu_json(const NiuLoad& niu) {
    json record;
    record["noc"] = niu.noc;
    record["tile"] = niu.tile;
    record["flits_sent"] = niu.flits_sent;
    record["flits_received"] = niu.flits_received;
    return record;
}

json endpoint_json(const EndpointLoad& endpoint, int bank, const Launch& launch) {
    return {{"noc", endpoint.noc},
            {"tile", endpoint.tile},
            {"bank", bank},
            {"port", endpoint.port},
            {"requests", endpoint.requests},
            {"bytes_read", endpoint.bytes_read},
            {"bytes_written", endpoint.bytes_written},
            {"gbps", gbps_of(launch, endpoint.bytes_read + endpoint.bytes_written)},
            {"load", load_of(launch, endpoint.busy_cycles)},
            {"request_load", load_of(launch, endpoint.request_cycles)}};
}

json channel_json(const ChannelLoad& channel, int bank, const Launch& launch) {
    return {{"bank", bank},
            {"channel", channel.channel},
            {"bytes", channel.bytes},
            {"gbps", gbps_of(launch, channel.bytes)},
            {"load", load_of(launch, channel.busy_cycles)}};
}

json flow_json(const Flow& flow) {
    json record;
    record["kind"] = name_of(flow.kind);
    record["noc"] = flow.noc;
    record["tile"] = flow.local;
    record["processor"] = name_of(flow.processor);
    record["remote"] = flow.remote;
    if (flow.multicast) record["multicast_end"] = flow.multicast->end;
    record["requests"] = flow.requests;
    record["bytes"] = flow.bytes;
    record["mean_latency"] = static_cast<double>(flow.latency_cycles) / static_cast<double>(flow.requests);
    return record;
}

}  // namespace

void add_loads(json& json, const Launch& launch) {
    json["links"] =
        json_list(launch.loads.links, [&](const LinkLoad& link) { return link_json(link, launch); });
    json["flows"] = json_list(launch.traffic.flows, flow_json);
    auto& nius = json["nius"] = json::array();
    for (const NiuLoad& niu : launch.loads.nius) {
        if (niu.flits_sent + niu.flits_received > 0) nius.push_back(niu_json(niu));
    }
    auto& endpoints = json["endpoints"] = json::array();
    for (const EndpointLoad& endpoint : launch.loads.endpoints) {
        if (const auto bank = launch.map.bank_of(endpoint.group))
            endpoints.push_back(endpoint_json(endpoint, *bank, launch));
    }
    auto& coprocessors = json["coprocessors"] = json::array();
    for (const CoprocessorLoad& unit : launch.loads.coprocessors) {
        const double unpack = std::ranges::max(unit.unpackers);
        if (unpack + unit.matrix + unit.vector + unit.packers == 0) continue;
        coprocessors.push_back({{"tile", unit.tile},
                                {"unpack", load_of(launch, unpack)},
                                {"matrix", load_of(launch, unit.matrix)},
                                {"vector", load_of(launch, unit.vector)},
                                {"pack", load_of(launch, unit.packers)}});
    }
    auto& channels = json["channels"] = json::array();
    for (const ChannelLoad& channel : launch.loads.channels) {
        if (const auto bank = launch.map.bank_of(channel.group))
            channels.push_back(channel_json(channel, *bank, launch));
    }
}

}  // namespace stripesim
