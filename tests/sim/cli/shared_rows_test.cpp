#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

TEST_CASE("shared rows counts the pairs of distinct endpoints that took requests", "[cli][policies]") {
    const auto [settings, pairs] = GENERATE(table<Words, int>({
        {{"policy=0"}, 4},
        {{"policy=by-bank"}, 0},
        {{"policy=round-robin"}, 12},
        {{"banks=[0]"}, 0},
        {{"batches=0", "buffers.data.page_size=64"}, 0},
        // Wormhole's banks 0 and 1 are behind the same endpoints.
        {{"chip=n150", "banks=[0, 1]"}, 0},
    }));
    const Words readers{"movers=24", "banks=[0, 1, 2, 3, 4, 5, 6, 7]", "batches=1", "batch=1"};
    CHECK(Movers().result(readers + settings).at("shared_rows") == pairs);
}

TEST_CASE("a run names the first pair of endpoints that share a row", "[cli][policies]") {
    CHECK_THAT(Movers().run({"run", "movers.toml", "--set", "banks=[5, 1]"}).out,
               ContainsSubstring("1 (first: ports 1.0 and 5.0 on row 2)"));
}

}  // namespace stripesim::test
