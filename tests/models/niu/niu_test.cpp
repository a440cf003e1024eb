#include "models/chip/host.hpp"
#include "models/niu/registers.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chip_bench.hpp"

namespace stripesim::test {
namespace {

constexpr NocCoord here{1, 2};

Transfer multicast_to_block(int side) {
    Transfer write = transfer(TransferKind::write, here, here, 64);
    write.multicast = Rectangle{here, {here.x + side - 1, here.y + side - 1}};
    write.loopback = true;
    write.vc = 4;
    return write;
}

Cycle period_of(const Transfer& repeated) {
    ChipBench bench(load_chip("p150-140"));
    bench.run(std::vector<Command>(11, {0, repeated}));
    return (bench.lives()[10].sent - bench.lives()[0].sent) / 10;
}

TEST_CASE("A transfer longer than a packet is split and each packet is counted") {
    ChipBench bench(load_chip("p150-140"));
    bench.run({{0, transfer(TransferKind::read, here, {5, 5}, 40000)}});
    CHECK(bench.lives().size() == 3);
    CHECK(bench.counter(here, niu::read_responses) == 3);
    CHECK(bench.counter(here, niu::first_outstanding) == 0);
}

TEST_CASE("Every receiver of a multicast acknowledges it") {
    ChipBench bench(load_chip("p150-140"));
    bench.run({{0, multicast_to_block(3)}});
    CHECK(bench.lives().front().landings.size() == 9);
    CHECK(bench.counter(here, niu::write_acks) == 9);
    CHECK(bench.counter(here, niu::nonposted_writes_sent) == 1);
}

TEST_CASE("Unlinked multicasts reserve their path each time and linked ones once") {
    // Tenstorrent measured 71 and 135 cycles a packet for these blocks.
    CHECK(period_of(multicast_to_block(3)) == Approx(71).margin(2));
    CHECK(period_of(multicast_to_block(5)) == Approx(135).margin(2));
    Transfer linked = multicast_to_block(2);
    linked.linked = true;
    CHECK(period_of(linked) < 10);
}

TEST_CASE("On one static VC a small write and an atomic do not pass the large write before them") {
    Transfer increment = transfer(TransferKind::atomic_increment, here, {12, 9}, 4);
    increment.operand = 1;
    ChipBench bench(load_chip("p150-140"));
    bench.run({{0, transfer(TransferKind::write, here, {12, 9}, 16384)},
               {0, increment},
               {0, transfer(TransferKind::write, here, {12, 9}, 4)}});
    CHECK(std::ranges::is_sorted(bench.lives(), {},
                                 [](const Life& life) { return life.landings.front().second; }));
}

TEST_CASE("A read sees the write that went before it on the same VC") {
    const NocCoord remote = GENERATE(NocCoord{12, 9}, NocCoord{0, 0});
    ChipBench bench(load_chip("p150-140"));
    const Transfer write = transfer(TransferKind::write, here, remote, 4096);
    Transfer read = transfer(TransferKind::read, here, remote, 4096);
    read.local_address += 4096;
    bench.host().write_word(here, write.local_address + 4092, 7);
    bench.run({{0, write}, {0, read}});
    CHECK(bench.host().read_word(here, read.local_address + 4092) == 7);
}

TEST_CASE("An NIU refuses a command whose target does not exist") {
    using enum TransferFault::Cause;
    ChipBench bench(load_chip("p100", {{"harvested_columns", "[15, 16]"}, {"harvested_bank", "7"}}));
    const auto cause = [&](TransferKind kind, NocCoord remote, std::uint64_t address) {
        Transfer command = transfer(kind, here, remote, 64);
        command.remote_address = address;
        const std::size_t before = bench.refusals().size();
        bench.run({{0, command}});
        return bench.refusals().at(before);
    };
    CHECK(cause(TransferKind::read, {15, 2}, 0) == no_memory_there);
    CHECK(cause(TransferKind::read, {9, 5}, 0) == no_memory_there);
    CHECK(cause(TransferKind::write, {2, 2}, 1'572'864 - 32) == remote_address);
    CHECK(cause(TransferKind::read, {0, 0}, 4'278'190'080 - 32) == remote_address);
    CHECK(cause(TransferKind::atomic_increment, {0, 0}, 0) == not_for_dram);
}

}  // namespace
}  // namespace stripesim::test
