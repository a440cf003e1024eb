#pragma once

#include <array>
#include <optional>
#include <vector>

#include "models/noc/noc_spec.hpp"
#include "models/noc/port.hpp"
#include "models/noc/routes.hpp"

namespace stripesim {

/// A lane is the buffer of one VC on one input.
inline constexpr std::size_t lane_count = side_count * vc_count;

constexpr std::size_t lane_index(std::size_t side, std::size_t vc) { return side * vc_count + vc; }

/// Where a router stands, and what it is joined to apart from other routers.
struct RouterSite {
    const NocSpec* spec = nullptr;
    const Routes* routes = nullptr;
    Pool<Packet>* packets = nullptr;
    Port* port = nullptr;
    NocCoord tile;
    std::size_t tile_index = 0;
    /// For the x and y outputs.
    std::array<bool, 2> crosses_dateline{};
};

/// The output VCs that a packet holds from its header to its tail.
struct Path {
    /// A bit for each `Side`. Only a multicast has more than one.
    std::uint8_t outputs = 0;
    std::array<std::uint8_t, side_count> vc{};
};

/// Whether a tile's x and y links cross their rings' datelines.
std::array<bool, 2> datelines_after(NocCoord tile, const Routes& routes, const NocSpec& spec, int noc);

/// What a header in this lane asks for. On a dynamic VC it may get the buddies instead.
Path path_from(const RouterSite& site, std::size_t lane, const Packet& packet);

/// Routes the headers at the front of a router's lanes, and gives each its output VCs when they are free.
/// Inputs that want the same VC take turns, which is why a merge splits a link in half whatever lies
/// upstream.
class VcAllocator {
public:
    struct Grant {
        std::size_t lane = 0;
        Path path;
        /// The header for each output. Where a multicast forks, all but the first are copies.
        std::array<Packet*, side_count> headers{};
        int flits = 0;
    };

    explicit VcAllocator(const RouterSite& site) : site_(site) {}

    void request(std::size_t lane, Packet& packet);
    bool has_requests() const { return !requests_.empty(); }
    bool wants_queue_place() const { return wanting_queue_place_ > 0; }
    /// Call until it gives nothing.
    std::optional<Grant> grant();
    void release(const Path& path);
    bool holds(std::size_t side, std::size_t vc) const { return (held_[side] >> vc & 1U) != 0; }

private:
    struct Request {
        Packet* packet = nullptr;
        Path path;
        std::uint8_t lane = 0;
        /// Which of `last_grant_` orders it among its rivals.
        std::uint8_t contest = 0;
    };

    bool can_grant(const Request& request) const;

    RouterSite site_;
    int wanting_queue_place_ = 0;
    std::vector<Request> requests_;
    std::array<std::uint32_t, side_count> held_{};
    /// By output, VC class and input: the number of the grant that last went to it.
    std::array<std::uint64_t, side_count * 4 * side_count> last_grant_{};
    std::uint64_t grants_ = 0;
};

}  // namespace stripesim
