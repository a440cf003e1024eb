#include <rapidcheck.h>

#include <random>

#include "models/chip/host.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chip_bench.hpp"
#include "tests/support/property.hpp"

namespace stripesim::test {
namespace {

constexpr std::uint32_t slot_bytes = 2048;
constexpr std::uint32_t sources = 0x20000;
constexpr std::uint32_t destinations = 0x40000;
constexpr std::uint32_t counter = 0x10000;
constexpr int transfers = 400;

/// Every transfer has a destination of its own, so the final memory does not depend on their order.
class RandomTraffic {
public:
    explicit RandomTraffic(unsigned seed) : random_(seed), spec_(load_chip(one_in(2) ? "p100" : "n300")) {
        // Small buffers and slow credits bring out the rules that real sizes seldom reach.
        if (one_in(2)) {
            spec_.noc.vc_flits = 1 + below(20);
            spec_.noc.pooled_flits = below(40);
            spec_.noc.hop_cycles = 7 + below(18);
            spec_.noc.credit_cycles = 7 + below(18);
            spec_.niu.request_queue = spec_.dram.request_queue = 1 + below(4);
        }
        const FloorPlan plan(spec_.floor_plan);
        const int senders = 1 + below(60);
        const int targets = 1 + below(30);
        std::vector<NocCoord> tiles(static_cast<std::size_t>(senders) + static_cast<std::size_t>(targets));
        for (NocCoord& tile : tiles) tile = any_tensix(plan);
        for (std::uint32_t i = 0; i < transfers; ++i) {
            const NocCoord local = tiles[static_cast<std::size_t>(below(senders))];
            const NocCoord remote =
                tiles[static_cast<std::size_t>(senders) + static_cast<std::size_t>(below(targets))];
            commands_.push_back(
                {below(200), any_transfer(plan, local, remote, destinations + i * slot_bytes)});
        }
    }

    const ChipSpec& spec() const { return spec_; }
    const std::vector<Command>& commands() const { return commands_; }

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    bool one_in(int chances) { return below(chances) == 0; }

    NocCoord any_tensix(const FloorPlan& plan) {
        return plan.to_noc(LogicalCoord{below(plan.logical_width()), below(plan.logical_height())});
    }

    Transfer any_transfer(const FloorPlan& plan, NocCoord local, NocCoord remote, std::uint32_t destination) {
        const bool read = one_in(2);
        const auto bytes = static_cast<std::uint32_t>(1 + below(one_in(3) ? 100 : slot_bytes));
        Transfer t = transfer(read ? TransferKind::read : TransferKind::write, local, remote, bytes);
        const auto source = sources + static_cast<std::uint32_t>(64 * below(16));
        t.local_address = read ? destination : source;
        t.remote_address = read ? source : destination;
        t.noc = one_in(4) ? 1 : 0;
        t.vc = static_cast<std::uint8_t>(below(4));
        t.static_vc = !one_in(4);
        t.posted = !read && one_in(4);
        if (one_in(3)) {
            t.remote =
                plan.banks()[static_cast<std::size_t>(below(4))].ports[static_cast<std::size_t>(below(3))];
        } else if (!read && one_in(8)) {
            t.multicast = Rectangle{remote, any_tensix(plan)};
            t.loopback = true;
            t.vc = static_cast<std::uint8_t>(4 + below(2));
        } else if (!read && one_in(4)) {
            t.kind = TransferKind::atomic_increment;
            t.remote_address = counter;
            t.bytes = 4;
            t.operand = 1;
        }
        return t;
    }

    std::mt19937 random_;
    ChipSpec spec_;
    std::vector<Command> commands_;
};

std::vector<std::uint8_t> contents(Host& host, NocCoord tile, std::uint64_t address, std::uint32_t bytes) {
    std::vector<std::uint8_t> data(bytes);
    host.read(tile, address, data);
    return data;
}

void fill_sources(Host& host, const std::vector<Command>& commands) {
    std::minstd_rand random;
    std::vector<std::uint8_t> noise(std::size_t{1} << 16);
    for (auto& byte : noise) byte = static_cast<std::uint8_t>(1 + random() % 255);
    for (const Command& command : commands) {
        const NocCoord tile =
            command.transfer.kind == TransferKind::read ? command.transfer.remote : command.transfer.local;
        const auto data =
            std::span(noise).subspan(97 * host.chip().floor_plan().index(tile), std::size_t{2} * slot_bytes);
        host.write(tile, sources, data);
    }
}

std::vector<NocCoord> receivers(const FloorPlan& plan, const Transfer& t) {
    if (!t.multicast) return {t.kind == TransferKind::read ? t.local : t.remote};
    auto tiles = Routes(plan.width(), plan.height(), t.noc).tiles_in(*t.multicast);
    std::erase_if(tiles, [&](NocCoord tile) { return plan.kind(tile) != TileKind::tensix; });
    return tiles;
}

std::vector<Life> lives_of(const RandomTraffic& traffic, Stepping stepping) {
    ChipBench bench(traffic.spec(), stepping);
    bench.run(traffic.commands());
    return bench.lives();
}

TEST_CASE("Under random traffic nothing deadlocks and every byte arrives once and intact") {
    const bool timed = GENERATE(true, false);
    check_property(timed ? 25 : 5, [timed](unsigned seed) {
        const RandomTraffic traffic(seed);
        ChipBench bench(traffic.spec());
        Host& host = bench.host();
        host.chip().set_timed(timed);
        fill_sources(host, traffic.commands());
        bench.run(traffic.commands());
        RC_ASSERT(bench.lives().size() == traffic.commands().size());
        RC_ASSERT(bench.last_completion() != never);

        std::size_t landings = 0;
        std::map<NocCoord, std::uint32_t> increments;
        for (const auto& [cycle, t] : traffic.commands()) {
            const bool read = t.kind == TransferKind::read;
            for (const NocCoord tile : receivers(host.chip().floor_plan(), t)) {
                ++landings;
                if (t.kind == TransferKind::atomic_increment) {
                    ++increments[tile];
                    continue;
                }
                auto expected = contents(host, read ? t.remote : t.local,
                                         read ? t.remote_address : t.local_address, t.bytes);
                expected.resize(slot_bytes);
                RC_ASSERT(contents(host, tile, read ? t.local_address : t.remote_address, slot_bytes) ==
                          expected);
            }
        }
        for (const auto& [tile, count] : increments) RC_ASSERT(host.read_word(tile, counter) == count);
        for (const Life& life : bench.lives()) landings -= life.landings.size();
        RC_ASSERT(landings == 0U);
    });
}

TEST_CASE("Random traffic repeats exactly") {
    check_property(5, [](unsigned seed) {
        const RandomTraffic traffic(seed);
        RC_ASSERT(lives_of(traffic, Stepping::fast) == lives_of(traffic, Stepping::fast));
    });
}

TEST_CASE("The fast routers give the reference's cycle for every step of every random transfer") {
    check_property(20, [](unsigned seed) {
        const RandomTraffic traffic(seed);
        RC_ASSERT(lives_of(traffic, Stepping::fast) == lives_of(traffic, Stepping::reference));
    });
}

}  // namespace
}  // namespace stripesim::test
