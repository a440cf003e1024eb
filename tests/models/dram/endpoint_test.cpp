#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chip_bench.hpp"

namespace stripesim::test {
namespace {

/// Twelve cores each write 128 KiB to one Wormhole channel, whose clock makes a byte a cycle 1 GB/s.
double channel_write_gbps(bool static_vc) {
    constexpr std::uint32_t packet = 8192;
    std::vector<Command> commands;
    for (int core = 0; core < 12; ++core) {
        Transfer write = transfer(TransferKind::write, {1 + core % 4, 1 + core / 4 * 3}, {0, 5}, packet);
        write.static_vc = static_vc;
        for (int i = 0; i < 16; ++i) {
            write.remote_address = commands.size() * packet;
            commands.push_back({0, write});
        }
    }
    ChipBench bench(load_chip("n300"));
    bench.run(commands);
    return static_cast<double>(commands.size() * packet) / static_cast<double>(bench.last_completion());
}

}  // namespace

TEST_CASE("Wormhole's DRAM collapses under dynamic-VC writes from many tiles", "[dram]") {
    // tenstorrent/tt-isa-documentation, WormholeB0/DRAMTile/README.md.
    CHECK(channel_write_gbps(true) == Approx(22.0).epsilon(0.05));
    CHECK(channel_write_gbps(false) == Approx(7.6).epsilon(0.1));
}

}  // namespace stripesim::test
