#include "tests/sim/device/ttnn_user.hpp"

namespace stripesim::test {

TEST_CASE("gelu is compute-bound, and a faster math thread proves it", "[explain][ttnn]") {
    const auto python = ttnn_python_or_skip();
    if (!python) return;
    TtnnUser user;
    user.options = {"--explain"};
    REQUIRE(user.exec(*python, "n150", "ops.py", {"elementwise/gelu"}).status == 0);
    const nlohmann::json launch = user.result().at("launches").at(0);
    CHECK(launch.at("bottleneck").at("kind") == "compute");
    CHECK_THAT(launch.at("bottleneck").at("evidence"), ContainsSubstring("vector unit"));
    // A rerun whose output differed would have no gain.
    CHECK(launch.at("relief").size() == 10);
    CHECK(launch.at("relief").at(0).at("kind") == "math");
    CHECK(launch.at("relief").at(0).at("gain") > 0.3);

    // Six cores have a tile each, and the roofline shares their work among all 64.
    const auto& units = launch.at("coprocessors");
    REQUIRE(units.size() == 6);
    const double busy_ns = units.at(0).at("vector").get<double>() * launch.at("ns").get<double>();
    CHECK(launch.at("roofline").at("math_ns").get<double>() == Approx(busy_ns * 6 / 64).epsilon(0.01));
}

}  // namespace stripesim::test
