#include "models/floor_plan/floor_plan.hpp"

#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

TEST_CASE("Logical coordinates skip the columns that hold no Tensix") {
    const FloorPlan plan(load_chip("p150-140").floor_plan);
    CHECK(plan.logical_width() == 14);
    CHECK(plan.to_noc(LogicalCoord{8, 0}) == NocCoord{11, 2});
    CHECK(plan.to_noc(LogicalCoord{2, 7}) == NocCoord{3, 9});
    CHECK(plan.to_logical({11, 2}) == LogicalCoord{8, 0});
    CHECK_FALSE(plan.to_logical({9, 2}));
}

TEST_CASE("Fused Blackhole columns take the last translated coordinates") {
    const FloorPlan plan(load_chip("p150", {{"harvested_columns", "[2, 11]"}}).floor_plan);
    CHECK(plan.to_translated({3, 4}) == TranslatedCoord{2, 4});
    CHECK(plan.to_translated({10, 4}) == TranslatedCoord{7, 4});
    CHECK(plan.to_translated({16, 4}) == TranslatedCoord{14, 4});
    CHECK(plan.to_noc(TranslatedCoord{15, 4}) == NocCoord{2, 4});
    CHECK(plan.kind({2, 4}) == TileKind::fused_tensix);
    CHECK_FALSE(plan.to_noc(TranslatedCoord{40, 4}));
}

TEST_CASE("With a bank fused the intact DRAM column is translated first and the twins go last") {
    const FloorPlan plan(load_chip("p100", {{"harvested_bank", "1"}}).floor_plan);
    std::vector<int> groups;
    for (const DramBank& bank : plan.banks()) groups.push_back(bank.group);
    CHECK(groups == std::vector{4, 6, 7, 5, 0, 2, 3});
    CHECK(plan.to_translated({9, 0}) == TranslatedCoord{17, 12});
    CHECK(plan.to_translated({9, 3}) == TranslatedCoord{17, 23});
    CHECK(plan.to_translated({0, 2}) == TranslatedCoord{18, 21});
    CHECK(plan.kind({0, 2}) == TileKind::fused_dram);
}

TEST_CASE("Wormhole has two banks in each group and translates only its Tensix") {
    const FloorPlan plan(load_chip("n300", {{"harvested_rows", "[2, 11]"}}).floor_plan);
    REQUIRE(plan.banks().size() == 12);
    CHECK(plan.banks()[5].group == 2);
    CHECK(plan.banks()[5].offset == 1U << 30U);
    CHECK(plan.banks()[5].ports[static_cast<std::size_t>(plan.table_port("tt-metal", 5, 0))] ==
          NocCoord{5, 11});
    CHECK(plan.to_translated({5, 11}) == TranslatedCoord{5, 11});
    CHECK(plan.to_noc(TranslatedCoord{22, 19}) == NocCoord{6, 3});
}

TEST_CASE("NoC 1 counts Wormhole's untranslated coordinates from the opposite corner") {
    const FloorPlan wormhole(load_chip("n150").floor_plan);
    CHECK(wormhole.to_translated({0, 11}, 1) == TranslatedCoord{9, 0});
    CHECK(wormhole.to_noc(TranslatedCoord{4, 9}, 1) == NocCoord{5, 2});
    CHECK(wormhole.to_noc(TranslatedCoord{1, 1}, 1) == NocCoord{8, 10});
    CHECK(wormhole.to_translated({1, 1}, 1) == TranslatedCoord{18, 18});
    const FloorPlan blackhole(load_chip("p150").floor_plan);
    CHECK(blackhole.to_translated({0, 0}, 1) == TranslatedCoord{17, 12});
    CHECK(blackhole.to_noc(TranslatedCoord{1, 2}, 1) == NocCoord{1, 2});
}

}  // namespace
}  // namespace stripesim
