// A wormhole network cannot deadlock if its channel dependency graph has no cycle (Dally and Seitz, 1987).
// Multicasts are not in the graph: each reserves its whole tree before it sends.
#include <bit>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/topological_sort.hpp>
#include <set>
#include <utility>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/transactions.hpp"
#include "models/noc/vc_allocator.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

/// A vertex is a lane of a router, or a tile's queue of requests. An edge leads from what a packet holds to
/// what the routers' own rule may make it wait for.
class ChannelDependencies {
public:
    ChannelDependencies(const ChipSpec& chip, int noc, const std::vector<std::uint8_t>& answer_vcs)
        : plan_(chip.floor_plan), routes_(plan_.width(), plan_.height(), noc) {
        for (int y = 0; y < plan_.height(); ++y) {
            for (int x = 0; x < plan_.width(); ++x) {
                sites_.push_back({.routes = &routes_,
                                  .tile = {x, y},
                                  .crosses_dateline = datelines_after({x, y}, routes_, chip.noc, noc)});
            }
        }
        for (const RouterSite& site : sites_) {
            add_routes_to(site.tile);
            // A request keeps its place in the queue until its answer has left.
            for (const std::uint8_t vc : answer_vcs)
                edges_.emplace(vertex(site.tile, queue), vertex(site.tile, lane_index(niu_side, vc)));
        }
    }

    bool has_cycle() const {
        const boost::adjacency_list<> graph(edges_.begin(), edges_.end(), sites_.size() * (lane_count + 1));
        try {
            std::vector<std::size_t> order;
            boost::topological_sort(graph, std::back_inserter(order));
        } catch (const boost::not_a_dag&) {
            return true;
        }
        return false;
    }

private:
    static constexpr std::size_t queue = lane_count;

    std::size_t vertex(NocCoord tile, std::size_t lane) const {
        return plan_.index(tile) * (lane_count + 1) + lane;
    }

    /// From every tile, on every VC, with either buddy at every hop.
    void add_routes_to(NocCoord destination) {
        std::vector<std::pair<NocCoord, std::size_t>> pending;
        for (const RouterSite& site : sites_) {
            for (std::size_t vc = 0; vc < dateline_bit; ++vc)
                pending.emplace_back(site.tile, lane_index(niu_side, vc));
        }
        std::vector<char> reached(sites_.size() * (lane_count + 1));
        known_.resize(reached.size());
        while (!pending.empty()) {
            const auto [tile, lane] = pending.back();
            pending.pop_back();
            const std::size_t held = vertex(tile, lane);
            const Path path = path_from(sites_[plan_.index(tile)], lane, {.destination = destination});
            const auto side = static_cast<std::size_t>(std::countr_zero(path.outputs));
            const bool is_new = !std::exchange(known_[held][side], true);
            if (side == niu_side) {
                if (!is_response_vc(lane % vc_count)) edges_.emplace(held, vertex(tile, queue));
                continue;
            }
            const NocCoord next = routes_.neighbour(tile, side == x_side ? Axis::x : Axis::y);
            for (const int buddy : {0, int{buddy_bit}}) {
                const std::size_t wanted = lane_index(side, static_cast<std::size_t>(path.vc[side] ^ buddy));
                if (is_new) edges_.emplace(held, vertex(next, wanted));
                if (std::exchange(reached[vertex(next, wanted)], 1) == 0) pending.emplace_back(next, wanted);
            }
        }
    }

    FloorPlan plan_;
    Routes routes_;
    std::vector<RouterSite> sites_;
    /// By lane, the outputs whose edges are in the set already.
    std::vector<std::array<bool, side_count>> known_;
    std::set<std::pair<std::size_t, std::size_t>> edges_;
};

TEST_CASE("No mix of unicast requests and answers can deadlock either NoC", "[deadlock]") {
    const ChipSpec chip = load_chip(GENERATE("p150", "n150"));
    CHECK_FALSE(ChannelDependencies(chip, GENERATE(0, 1), {data_response_vc, ack_vc}).has_cycle());
}

TEST_CASE("A ring without its dateline could deadlock", "[deadlock]") {
    ChipSpec chip = load_chip("n150");
    (GENERATE(true, false) ? chip.noc.dateline_column : chip.noc.dateline_row)[0] = -1;
    CHECK(ChannelDependencies(chip, 0, {data_response_vc, ack_vc}).has_cycle());
}

TEST_CASE("Answers on a VC of the requests could deadlock", "[deadlock]") {
    CHECK(ChannelDependencies(load_chip("n150"), 0, {2}).has_cycle());
}

}  // namespace
}  // namespace stripesim
