#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chip_bench.hpp"

namespace stripesim::test {
namespace {

constexpr int packets = 32;
constexpr int flits_per_packet = 1 + 4096 / 64;

/// A Blackhole whose L1 is as fast as its links, so that only the routers set the pace.
ChipSpec router_bound_chip() {
    ChipSpec spec = load_chip("p150-140");
    std::ranges::fill(spec.niu.write_bytes_per_cycle, 64);
    return spec;
}

void add_stream(std::vector<Command>& commands, NocCoord from, NocCoord to, int vc = 1) {
    Transfer write = transfer(TransferKind::write, from, to, 4096);
    write.posted = true;
    write.vc = static_cast<std::uint8_t>(vc);
    commands.insert(commands.end(), packets, {0, write});
}

/// The time that `commands` take, in units of one stream's flits.
double streams_worth(const std::vector<Command>& commands, const ChipSpec& spec = router_bound_chip()) {
    ChipBench bench(spec);
    bench.run(commands);
    return static_cast<double>(bench.last_completion() - bench.lives().front().landings.front().second) /
           ((packets - 1) * flits_per_packet);
}

Cycle landing_cycle(NocCoord to, std::uint32_t bytes) {
    ChipBench bench(router_bound_chip());
    bench.run({{0, transfer(TransferKind::write, {1, 2}, to, bytes)}});
    return bench.lives().front().landings.front().second;
}

TEST_CASE("Each hop adds nine cycles and each flit one") {
    CHECK(landing_cycle({7, 5}, 64) - landing_cycle({2, 2}, 64) == 9L * 8);
    CHECK(landing_cycle({7, 5}, 16384) - landing_cycle({7, 5}, 64) == 255);
}

TEST_CASE("Streams that cross in a router do not slow each other") {
    std::vector<Command> commands;
    add_stream(commands, {2, 4}, {4, 4});
    add_stream(commands, {3, 3}, {3, 5});
    CHECK(streams_worth(commands) == Approx(1));
}

TEST_CASE("Streams that share a link halve each other on one VC or on two") {
    std::vector<Command> commands;
    add_stream(commands, {2, 4}, {5, 4});
    add_stream(commands, {3, 4}, {6, 4}, GENERATE(1, 2));
    CHECK(streams_worth(commands) == Approx(2).epsilon(0.03));
}

TEST_CASE("A VC with half the credits that a round trip needs runs at half speed") {
    ChipSpec spec = router_bound_chip();
    spec.noc.vc_flits = 8;
    std::vector<Command> commands;
    add_stream(commands, {2, 4}, {5, 4});
    CHECK(streams_worth(commands, spec) == Approx(2).epsilon(0.01));
}

TEST_CASE("At each merge the joining sender gets half of the link") {
    std::vector<Command> commands;
    for (const int x : {2, 3, 4}) add_stream(commands, {x, 4}, {5, 4});
    ChipBench bench(router_bound_chip());
    bench.run(commands);
    // Had the three shared evenly, none would be done after two streams' time.
    const auto nearest_done = std::ranges::count_if(bench.lives(), [&](const Life& life) {
        return life.source == NocCoord{4, 4} && life.sent <= Cycle{2} * (packets + 1) * flits_per_packet;
    });
    CHECK(nearest_done == packets);
}

TEST_CASE("A stream that is held up elsewhere leaves the rest of a link to another VC") {
    ChipSpec spec = router_bound_chip();
    spec.dram.write_gbps = 64 * spec.clock_mhz / 1000 / 8;
    std::vector<Command> commands;
    add_stream(commands, {3, 4}, {6, 4}, 2);
    add_stream(commands, {2, 4}, {9, 4});
    ChipBench bench(spec);
    bench.run(commands);
    Cycle free_stream_done = 0;
    for (const Life& life : bench.lives()) {
        if (life.source == NocCoord{3, 4}) free_stream_done = std::max(free_stream_done, life.sent);
    }
    CHECK(static_cast<double>(free_stream_done) ==
          Approx(packets * flits_per_packet * 8.0 / 7).epsilon(0.07));
}

}  // namespace
}  // namespace stripesim::test
