#include <string>

#include "tests/sim/replay/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {

TEST_CASE("A replay's port policy keeps Blackhole's NoCs apart, and a port that cannot is refused",
          "[replay][endpoints]") {
    // Bank 0, whose port 2 at (0,11) is the firmware's: three readers on NoC 0, and then one on NoC 1.
    TraceText text;
    for (int x = 1; x <= 3; ++x)
        text.risc("NCRISC", {x, 2}).call("READ", 60, {0, 11}, 64).read_barrier(500).end();
    const std::string json =
        text.noc(1).risc("BRISC", {4, 2}).call("READ", 60, {0, 1}, 64).read_barrier(500).end().json();

    std::string ports;
    for (const auto& risc : replayed(json, "p150", {.port = "round-robin"}).riscs)
        ports += std::to_string(risc.ports.at(0));
    CHECK(ports == "0201");
    CHECK_THAT(replay_refusal(json, "p150", {.port = "0"}), ContainsSubstring("SYS-1419"));
    CHECK_THAT(replay_refusal(json, "p150", {.port = "tt-metal-relocated"}),
               ContainsSubstring("chip.firmware"));
}

}  // namespace stripesim::test
