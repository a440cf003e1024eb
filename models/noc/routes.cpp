#include "models/noc/routes.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>

namespace stripesim {
namespace {

int along(NocCoord tile, Axis axis) { return axis == Axis::x ? tile.x : tile.y; }

Axis other(Axis axis) { return axis == Axis::x ? Axis::y : Axis::x; }

}  // namespace

struct Routes::Graph {
    struct LinkProperties {
        Axis axis = Axis::x;
    };
    using Torus = boost::compressed_sparse_row_graph<boost::directedS, NocCoord, LinkProperties>;

    std::size_t vertex(NocCoord tile) const {
        const int index = tile.y * width + tile.x;
        return static_cast<std::size_t>(index);
    }

    int width = 0;
    Torus torus;
};

Routes::Routes(int width, int height, int noc) : first_axis_(noc == 0 ? Axis::x : Axis::y) {
    auto graph = std::make_shared<Graph>();
    graph->width = width;
    const int step = noc == 0 ? 1 : -1;
    std::vector<NocCoord> tiles;
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    std::vector<Graph::LinkProperties> properties;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            tiles.push_back({x, y});
            edges.emplace_back(graph->vertex({x, y}), graph->vertex({(x + step + width) % width, y}));
            edges.emplace_back(graph->vertex({x, y}), graph->vertex({x, (y + step + height) % height}));
            properties.insert(properties.end(), {{Axis::x}, {Axis::y}});
        }
    }
    graph->torus =
        Graph::Torus(boost::edges_are_sorted, edges.begin(), edges.end(), properties.begin(), tiles.size());
    for (const NocCoord tile : tiles) graph->torus[graph->vertex(tile)] = tile;
    graph_ = std::move(graph);
}

NocCoord Routes::neighbour(NocCoord tile, Axis axis) const {
    const auto& torus = graph_->torus;
    const auto [first, last] = boost::out_edges(graph_->vertex(tile), torus);
    const auto link = std::find_if(first, last, [&](const auto& edge) { return torus[edge].axis == axis; });
    return torus[boost::target(*link, torus)];
}

Axis Routes::next_axis(NocCoord tile, NocCoord destination) const {
    return along(tile, first_axis_) != along(destination, first_axis_) ? first_axis_ : other(first_axis_);
}

std::vector<Link> Routes::route(NocCoord from, NocCoord to) const {
    std::vector<Link> links;
    for (NocCoord tile = from; tile != to; tile = links.back().to) {
        links.push_back({tile, neighbour(tile, next_axis(tile, to))});
    }
    return links;
}

int Routes::hops(NocCoord from, NocCoord to) const { return static_cast<int>(route(from, to).size()); }

std::vector<Link> Routes::links() const {
    const auto& torus = graph_->torus;
    std::vector<Link> links;
    for (const auto edge : boost::make_iterator_range(boost::edges(torus))) {
        links.push_back({torus[boost::source(edge, torus)], torus[boost::target(edge, torus)]});
    }
    return links;
}

std::vector<NocCoord> Routes::tiles_in(const Rectangle& rectangle) const {
    std::vector<NocCoord> tiles;
    for (NocCoord row = rectangle.start;; row = neighbour(row, Axis::y)) {
        tiles.push_back(row);
        while (tiles.back().x != rectangle.end.x) tiles.push_back(neighbour(tiles.back(), Axis::x));
        if (row.y == rectangle.end.y) return tiles;
    }
}

std::vector<Link> Routes::multicast_tree(NocCoord from, const Rectangle& rectangle) const {
    std::vector<int> columns;
    std::vector<int> rows;
    for (const NocCoord tile : tiles_in(rectangle)) {
        if (tile.y == rectangle.start.y) columns.push_back(tile.x);
        if (tile.x == rectangle.start.x) rows.push_back(tile.y);
    }
    std::vector<Link> tree;
    // Walks until every one of `lines` has been met, and returns the tiles at which it met them.
    const auto walk = [&](NocCoord tile, Axis axis, const std::vector<int>& lines) {
        std::vector<NocCoord> met;
        while (true) {
            if (std::ranges::find(lines, along(tile, axis)) != lines.end()) met.push_back(tile);
            if (met.size() == lines.size()) return met;
            tree.push_back({tile, neighbour(tile, axis)});
            tile = tree.back().to;
        }
    };
    const bool within_columns = std::ranges::find(columns, from.x) != columns.end();
    const NocCoord trunk = within_columns ? from : walk(from, Axis::x, {rectangle.start.x}).front();
    for (const NocCoord branch : walk(trunk, Axis::y, rows)) walk(branch, Axis::x, columns);
    return tree;
}

}  // namespace stripesim
