#include "models/noc/routes.hpp"

#include "models/noc/multicast_tree.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

TEST_CASE("NoC 0 goes along x and then y while NoC 1 goes back along y and then x") {
    CHECK(Routes(17, 12, 0).route({16, 11}, {0, 0}) ==
          std::vector<Link>{{{16, 11}, {0, 11}}, {{0, 11}, {0, 0}}});
    CHECK(Routes(17, 12, 1).route({0, 0}, {16, 11}) ==
          std::vector<Link>{{{0, 0}, {0, 11}}, {{0, 11}, {16, 11}}});
}

TEST_CASE("A round trip is one whole ring for each axis on which the tiles differ") {
    for (const int noc : {0, 1}) {
        const Routes routes(17, 12, noc);
        CHECK(routes.hops({1, 2}, {1, 5}) + routes.hops({1, 5}, {1, 2}) == 12);
        CHECK(routes.hops({1, 2}, {12, 5}) + routes.hops({12, 5}, {1, 2}) == 17 + 12);
    }
}

TEST_CASE("A multicast from outside its columns goes round to the first and then down a trunk") {
    const FloorPlan plan(load_chip("p150-140").floor_plan);
    const Routes routes(17, 12, 0);
    const Rectangle block{{1, 2}, {2, 3}};
    const MulticastTree tree = plan_multicast(plan, routes, {{3, 2}, block});
    CHECK(tree.receivers == 4);
    CHECK(tree.depth == 15 + 1 + 1);
    CHECK(routes.multicast_tree({3, 2}, block).size() == 15 + 1 + 2);
}

TEST_CASE("Only live Tensix receive a multicast and the sender only with loopback") {
    const FloorPlan plan(load_chip("p150", {{"harvested_columns", "[15, 16]"}}).floor_plan);
    const Routes routes(17, 12, 0);
    const Rectangle wrapping{{14, 11}, {1, 2}};
    CHECK(plan_multicast(plan, routes, {{1, 2}, wrapping, true}).receivers == 4);
    CHECK(plan_multicast(plan, routes, {{1, 2}, wrapping}).receivers == 3);
}

}  // namespace
}  // namespace stripesim
