#include "models/noc/vc_allocator.hpp"

#include "models/noc/multicast_tree.hpp"
#include "models/support/bits.hpp"

namespace stripesim {

namespace {

std::uint8_t outputs_for(const RouterSite& site, const Packet& packet) {
    if (packet.tree != nullptr) return packet.tree->outputs[site.tile_index];
    if (packet.destination == site.tile) return 1U << niu_side;
    return site.routes->next_axis(site.tile, packet.destination) == Axis::x ? 1U << x_side : 1U << y_side;
}

}  // namespace

std::array<bool, 2> datelines_after(NocCoord tile, const Routes& routes, const NocSpec& spec, int noc) {
    return {routes.neighbour(tile, Axis::x).x == spec.dateline_column[noc],
            routes.neighbour(tile, Axis::y).y == spec.dateline_row[noc]};
}

Path path_from(const RouterSite& site, std::size_t lane, const Packet& packet) {
    const auto vc = static_cast<std::uint8_t>(lane % vc_count);
    Path path{outputs_for(site, packet), {vc, vc, vc}};
    // A packet enters each ring below the dateline and stays above it once across, so no ring can deadlock.
    for (const Side side : {x_side, y_side}) {
        if (lane / vc_count != side) path.vc[side] %= dateline_bit;
        if (site.crosses_dateline[side]) path.vc[side] |= dateline_bit;
    }
    return path;
}

void VcAllocator::request(std::size_t lane, Packet& packet) {
    const std::size_t input = lane / vc_count;
    const std::size_t vc = lane % vc_count;
    const Path path = path_from(site_, lane, packet);
    const auto output = static_cast<std::size_t>(std::countr_zero(path.outputs));
    const std::size_t contest = (output * 4 + vc % dateline_bit / 2) * side_count + input;
    if (packet.needs_queue_place && (path.outputs >> niu_side & 1U) != 0) ++wanting_queue_place_;
    requests_.push_back({&packet, path, static_cast<std::uint8_t>(lane), static_cast<std::uint8_t>(contest)});
}

bool VcAllocator::can_grant(const Request& request) const {
    bool free = true;
    for_each_bit(unsigned{request.path.outputs}, [&](std::size_t side) {
        const std::size_t vc = request.path.vc[side];
        if (holds(side, vc) && (!request.packet->dynamic_vc || holds(side, vc ^ buddy_bit))) free = false;
        if (side == niu_side && request.packet->needs_queue_place && !site_.port->has_queue_place())
            free = false;
    });
    return free;
}

std::optional<VcAllocator::Grant> VcAllocator::grant() {
    auto winner = requests_.end();
    for (auto request = requests_.begin(); request != requests_.end(); ++request) {
        if (winner != requests_.end() && last_grant_[request->contest] >= last_grant_[winner->contest])
            continue;
        if (can_grant(*request)) winner = request;
    }
    if (winner == requests_.end()) return std::nullopt;

    Packet& packet = *winner->packet;
    Grant grant{winner->lane, winner->path, {}, packet.flits};
    last_grant_[winner->contest] = ++grants_;
    requests_.erase(winner);
    bool forked = false;
    for_each_bit(unsigned{grant.path.outputs}, [&](std::size_t side) {
        std::uint8_t& vc = grant.path.vc[side];
        if (holds(side, vc)) vc ^= buddy_bit;
        held_[side] |= 1U << vc;
        grant.headers[side] = forked ? &(site_.packets->acquire() = packet) : &packet;
        forked = true;
        if (side == niu_side && packet.needs_queue_place) {
            site_.port->take_queue_place();
            --wanting_queue_place_;
        }
    });
    return grant;
}

void VcAllocator::release(const Path& path) {
    for_each_bit(unsigned{path.outputs}, [&](std::size_t side) { held_[side] &= ~(1U << path.vc[side]); });
}

}  // namespace stripesim
