#include "models/dram/channel.hpp"

#include "models/dram/address_map.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

ChannelTiming byte_a_cycle() {
    return {.cycles_per_byte = 1, .burst_bytes = 32, .banks = 4, .bank_groups = 2};
}

TEST_CASE("A channel serves whole bursts one access after another") {
    Channel channel(byte_a_cycle());
    CHECK(channel.serve(10, {.bytes = 33}) == 74);
    CHECK(channel.serve(10, {.bytes = 32}) == 106);
    CHECK(channel.busy_cycles() == 96);
}

TEST_CASE("A row miss waits for its own bank but hides behind another") {
    ChannelTiming timing = byte_a_cycle();
    timing.row_miss_cycles = 20;
    Channel channel(timing);
    CHECK(channel.serve(0, {.bank = 0, .row = 0, .bytes = 32}) == 32);
    CHECK(channel.serve(0, {.bank = 0, .row = 1, .bytes = 32}) == 84);
    CHECK(channel.serve(0, {.bank = 1, .row = 1, .bytes = 32}) == 116);
}

TEST_CASE("One bank group alone gets only its share of the pins") {
    ChannelTiming timing = byte_a_cycle();
    timing.bank_group_share = 0.8;
    timing.reorder_cycles = 16;
    const int groups_used = GENERATE(1, 2);
    Channel channel(timing);
    double end = 0;
    for (int i = 0; i < 1000; ++i) end = channel.serve(0, {.bank = i / 2 % groups_used, .bytes = 32});
    CHECK(32'000 / end == Approx(groups_used == 1 ? 0.8 : 1).epsilon(0.002));
}

TEST_CASE("Mixed reads and writes turn a channel round once in each batch, however finely they are mixed") {
    ChannelTiming timing = byte_a_cycle();
    timing.turnaround_cycles = 100;
    timing.batch_bytes = 1024;
    const auto [run_length, turns] =
        GENERATE(std::pair(1, 16), std::pair(4, 16), std::pair(32, 4), std::pair(128, 1));
    Channel channel(timing);
    double end = 0;
    for (int i = 0; i < 128; ++i) end = channel.serve(0, {.bytes = 128, .write = i / run_length % 2 == 0});
    CHECK(end == 128 * 128 + 100 * turns);
}

TEST_CASE("A refresh delays only the accesses that meet it") {
    ChannelTiming timing = byte_a_cycle();
    timing.refresh_interval_cycles = 1000;
    timing.refresh_cycles = 100;
    Channel channel(timing);
    CHECK(channel.serve(3050, {.bytes = 32}) == 3132);
    CHECK(channel.serve(4100, {.bytes = 32}) == 4132);
}

TEST_CASE("A short write waits for the last one to the same block to be merged") {
    ChannelTiming timing = byte_a_cycle();
    timing.whole_write_bytes = 64;
    timing.partial_write_cycles = 200;
    const auto second_write = [&](std::uint32_t bytes, std::uint64_t address) {
        Channel channel(timing);
        channel.serve(0, {.bytes = bytes, .write = true});
        return channel.serve(0, {.bytes = bytes, .write = true, .address = address});
    };
    CHECK(second_write(32, 32) == 200 + 32);
    CHECK(second_write(32, 64) == 32 + 32);
    CHECK(second_write(64, 0) == 64 + 64);
}

TEST_CASE("The address map deals blocks by its pattern and packs each channel's blocks into rows") {
    const AddressMap map(1024, {0, 0, 1, 0, 1, 1, 0, 1}, 2048, 16);
    CHECK(map.channels() == 2);
    CHECK(map.locate(2 * 1024 + 5).channel == 1);
    CHECK(map.locate(3 * std::uint64_t{1024}).channel == 0);
    // The third block of channel 0 starts its second row, which is in the next bank.
    CHECK(map.locate(3 * std::uint64_t{1024}).bank == 1);
    CHECK(map.locate(64 * std::uint64_t{1024}).row == 1);
}

}  // namespace
}  // namespace stripesim
