#pragma once

#include <memory>
#include <vector>

#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

enum class Axis { x, y };

struct Link {
    NocCoord from;
    NocCoord to;

    auto operator<=>(const Link&) const = default;
};

/// One NoC as a graph: a torus whose links all point one way, with dimension-order routes over it.
/// NoC 0 goes +x and then +y; NoC 1 goes -y and then -x.
class Routes {
public:
    Routes(int width, int height, int noc);

    Axis first_axis() const { return first_axis_; }
    NocCoord neighbour(NocCoord tile, Axis axis) const;
    /// The axis along which a packet at `tile` leaves for `destination`, which must be another tile.
    Axis next_axis(NocCoord tile, NocCoord destination) const;
    std::vector<Link> route(NocCoord from, NocCoord to) const;
    int hops(NocCoord from, NocCoord to) const;
    std::vector<Link> links() const;

    /// The tiles of a rectangle, row by row.
    std::vector<NocCoord> tiles_in(const Rectangle& rectangle) const;
    /// The links of a multicast, each after the link that feeds it.
    std::vector<Link> multicast_tree(NocCoord from, const Rectangle& rectangle) const;

private:
    struct Graph;

    Axis first_axis_;
    std::shared_ptr<const Graph> graph_;
};

}  // namespace stripesim
