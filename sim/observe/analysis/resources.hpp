#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// A part of the chip that has a ceiling, and how close to it a run came.
struct Resource {
    /// In the order in which they hold each other up: a full channel keeps its endpoints busy too, and a link
    /// that only one tile feeds is as full as that tile's way out.
    enum class Part { channel, way_out, way_in, link, request_intake, endpoint };

    Part part = Part::link;
    /// The share of the time for which it did work. Waiting for something further on does not count.
    double load = 0;
    int noc = 0;
    /// The tile of an endpoint, or of the NIU whose way into or out of the NoC this is.
    NocCoord tile = {};
    Link link = {};
    int group = 0;
    int channel = 0;
};

/// A resource this busy is full, since round trips leave gaps even in a full one.
inline constexpr double saturated_load = 0.85;

/// The share of the launch's load span that these busy cycles make up.
double load_of(const Launch& launch, double busy_cycles);

/// The rate of so many bytes over the launch's load span.
double gbps_of(const Launch& launch, std::uint64_t bytes);

/// The least of an endpoint's link, its own path to the channels, and those channels together.
double endpoint_ceiling_gbps(const ChipSpec& chip, bool reading);

/// The busiest resource, of all or of the `eligible` ones; among those that are about as busy, the one that
/// holds up the others.
std::optional<Resource> limiting_resource(const Launch& launch,
                                          const std::function<bool(const Resource&)>& eligible = {});

/// The same among the resources that these flows pass through.
std::optional<Resource> limiting_resource_of(const std::vector<Flow>& flows, const Launch& launch);

BottleneckKind kind_of(const Resource& resource, const ChipMap& map);
std::string resource_name(const Resource& resource, const ChipMap& map);

/// The flows whose payload passes through the resource.
std::vector<Flow> flows_through(const Resource& resource, const Launch& launch);

}  // namespace stripesim
