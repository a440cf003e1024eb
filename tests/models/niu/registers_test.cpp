#include "models/niu/registers.hpp"

#include <array>
#include <string>
#include <vector>

#include "sim/presets/presets.hpp"
#include "tests/models/niu/raw_niu.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

constexpr std::uint32_t source = 0x20000;
constexpr std::uint32_t sink = 0x30000;
constexpr std::uint32_t plain_write = niu::write | RawNiu::acked;

TEST_CASE("Wormhole's NIU identifies itself and translates as the ISA documents' example does", "[niu]") {
    const int noc = GENERATE(0, 1);
    RawNiu raw(load_chip("n300", {{"harvested_rows", "[7, 10]"}}), noc);
    const auto on_noc = [&](std::uint32_t zero, std::uint32_t one) { return noc == 0 ? zero : one; };
    constexpr std::uint32_t datelines = 3U << 26;
    CHECK((raw.get(0x2C) & ~datelines) ==
          (12U << 19 | 10U << 12 | on_noc(1U << 28 | 2 << 6 | 2, 9 << 6 | 7)));
    CHECK(raw.get(0xC30) >> 16U == on_noc(0x0001, 0x0101));
    CHECK(raw.get(0x100) == 1U << 14);
    CHECK(raw.get(0x108) == on_noc(1 << 0 | 1 << 5, 1 << 9 | 1 << 4));
    CHECK(raw.get(0x110) == on_noc(1 << 0 | 1 << 6 | 1 << 7 | 1 << 10, 1 << 11 | 1 << 5 | 1 << 4 | 1 << 1));
    CHECK(raw.get(0x118) == 0x76543210);
    CHECK(raw.get(0x120) == on_noc(0x76432150, 0x23567849));
    CHECK(raw.get(0x130) == on_noc(0x85432160, 0x36789A5B));
    CHECK(raw.get(0x134) == on_noc(0xA7B9, 0x1402));
    CHECK(raw.get(0x138) == (19 << 6 | 19));
}

TEST_CASE("The tables that an NIU starts with name the same tiles as the floor plan", "[niu]") {
    RawNiu raw(load_chip(GENERATE("p100", "n300")), GENERATE(0, 1));
    raw.set(0x118, raw.get(0x118));
    const DramBank& bank = raw.session.floor_plan().banks().back();
    for (const NocCoord tile :
         {raw.core(0, 0), raw.core(6, 3), raw.core(7, 7), bank.ports[0], bank.ports[2]}) {
        raw.host().write_word(raw.here, source, raw.named(tile));
        REQUIRE_FALSE(raw.send(plain_write, raw.named(tile), sink, source, 4));
        CHECK(raw.host().read_word(tile, sink) == raw.named(tile));
    }
}

TEST_CASE("A host can rewrite an NIU's translation, or turn it off", "[niu]") {
    RawNiu raw(load_chip("p150-140"), 1);
    raw.host().write_word(raw.here, source, 7);
    SECTION("rewritten") {
        raw.set(0x118, (raw.get(0x118) & ~(31U << 25)) | 1U << 25);
        REQUIRE_FALSE(raw.send(plain_write, 4 << 6 | 5, sink, source, 4));
        CHECK(raw.host().read_word({16 - 1, 4}, sink) == 7);
    }
    SECTION("off") {
        raw.set(0x100, 0);
        REQUIRE_FALSE(raw.send(plain_write, 4 << 6 | 5, sink, source, 4));
        CHECK(raw.host().read_word({16 - 5, 11 - 4}, sink) == 7);
        CHECK(raw.send(plain_write, 12 << 6 | 17, sink, source, 4).value().cause ==
              TransferFault::Cause::off_grid);
    }
}

TEST_CASE("A sent command reads back at its last packet, and on Wormhole with raw coordinates", "[niu]") {
    RawNiu raw(load_chip("n150"), 1);
    REQUIRE_FALSE(raw.start(plain_write, raw.named(raw.there), sink, source, 3 * 8192 + 32));
    CHECK(raw.get(niu::busy_buffers) == 1);
    raw.session.chip().advance(never);
    CHECK(raw.get(niu::busy_buffers) == 0);
    CHECK(raw.get(niu::length) == 32);
    CHECK(raw.get(niu::return_address) == sink + 3 * 8192);
    CHECK(unpack_coordinates(raw.get(niu::return_address + niu::mid) >> 4U) ==
          TranslatedCoord{9 - raw.there.x, 11 - raw.there.y});
}

TEST_CASE("Both ends count each request and its flits", "[niu]") {
    RawNiu raw(load_chip("p150"));
    const std::uint32_t there = raw.named(raw.there);
    raw.send(RawNiu::acked, there, source, sink, 5 * 64);
    raw.send(plain_write, there, sink, source, 3 * 64);
    for (int i = 0; i < 2; ++i) raw.send(niu::write, there, sink, source, 4 * 64);
    raw.send(niu::atomic | RawNiu::acked, there, sink, 4, 0x107C);
    for (int i = 0; i < 3; ++i) raw.send(niu::atomic, there, sink, 4, 0x107C);

    constexpr std::array<std::uint32_t, 16> initiator{1, 1, 1, 5, 8, 1, 1, 3, 3, 8, 1, 2, 1, 2, 1, 1};
    constexpr std::array<std::uint32_t, 14> target{1, 1, 1, 5, 5, 1, 1, 3, 3, 8, 1, 2, 1, 2};
    for (std::uint32_t index = 0; index < initiator.size(); ++index)
        CHECK(raw.counter(raw.here, index) == initiator[index]);
    for (std::uint32_t index = 0; index < target.size(); ++index)
        CHECK(raw.counter(raw.there, 48 + index) == target[index]);
}

TEST_CASE("Each chip has its own register that clears a transaction id's count", "[niu]") {
    const auto [chip, clear] = GENERATE(table<const char*, std::uint32_t>({{"n150", 0x50}, {"p150", 0x60}}));
    RawNiu raw(load_chip(chip));
    raw.set(niu::packet_tag, 3U << niu::transaction_id_shift);
    raw.start(RawNiu::acked, raw.named(raw.there), source, sink, 64);
    raw.set(clear, 1U << 2);
    CHECK(raw.counter(raw.here, niu::first_outstanding + 3) == 1);
    raw.set(clear, 1U << 3);
    CHECK(raw.counter(raw.here, niu::first_outstanding + 3) == 0);
}

TEST_CASE("Blackhole remembers which transaction ids have had all their answers", "[niu]") {
    RawNiu raw(load_chip("p150"));
    raw.set(niu::packet_tag, 3U << niu::transaction_id_shift);
    raw.send(RawNiu::acked, raw.named(raw.there), source, sink, 64);
    CHECK(raw.get(0x37C) == 1U << 3);
    raw.set(0x17C, 1U << 3);
    CHECK(raw.get(0x37C) == 0);
}

TEST_CASE("An inline write's mask picks bytes of an aligned line", "[niu]") {
    RawNiu raw(load_chip("n150"));
    const std::uint32_t offset = GENERATE(0U, 4U, 12U, 24U);
    raw.host().write_word(raw.there, sink + offset, 0x11223344);
    raw.send(plain_write | niu::inline_data, raw.named(raw.there), sink + offset, 0, 0b0110U << offset,
             0xAABBCCDD);
    CHECK(raw.host().read_word(raw.there, sink + offset) == 0x11BBCC44);
    raw.send(plain_write | niu::inline_data, raw.named(raw.there), source + 4, 0, 0xF00F, 9);
    CHECK(raw.host().read_word(raw.there, source) == 9);
    CHECK(raw.host().read_word(raw.there, source + 4) == 0);
    CHECK(raw.host().read_word(raw.there, source + 12) == 9);
}

TEST_CASE("A byte-enabled write changes only the bytes of its mask", "[niu]") {
    RawNiu raw(load_chip("p150"));
    const NocCoord tile = GENERATE(NocCoord{4, 4}, NocCoord{0, 0});
    raw.host().write_values(raw.here, source, std::vector<std::uint8_t>(64, 0xAA));
    raw.host().write_values(tile, sink, std::vector<std::uint8_t>(64, 0x11));
    raw.set(niu::length_high, 1U << 30);
    REQUIRE_FALSE(raw.send(plain_write | niu::byte_enabled, raw.named(tile), sink, source, 0b1001));
    CHECK(raw.host().read_word(tile, sink) == 0xAA1111AA);
    CHECK(raw.host().read_word(tile, sink + 32) == 0x11111111);
    CHECK(raw.host().read_word(tile, sink + 60) == 0x11AA1111);
}

TEST_CASE("A multicast skips the tiles that opt out and the excluded quadrant", "[niu]") {
    const int noc = GENERATE(0, 1);
    RawNiu raw(load_chip("p150-140"), noc);
    const FloorPlan& plan = raw.session.floor_plan();
    const std::uint32_t low = raw.named({3, 5});
    const std::uint32_t high = raw.named({6, 8});
    raw.host().write_word({3, 5}, raw.address(0x108), ~0U);
    const std::uint32_t towards_higher = noc == 0 ? 3 : 0;
    raw.set(niu::broadcast_exclude,
            1U << 22 | towards_higher << 20 | pack_coordinates(plan.to_raw({5, 6}, noc)) << 8);
    raw.host().write_word(raw.here, source, 7);
    REQUIRE_FALSE(raw.send(plain_write | RawNiu::to_many, noc == 0 ? low << 12 | high : high << 12 | low,
                           sink, source, 4));
    CHECK(raw.counter(raw.here, niu::write_acks) == 4 * 4 - 2 * 3 - 1);
    CHECK(raw.host().read_word({3, 5}, sink) == 0);
    CHECK(raw.host().read_word({5, 6}, sink) == 0);
    CHECK(raw.host().read_word({6, 5}, sink) == 7);
    CHECK(raw.host().read_word({4, 8}, sink) == 7);
}

TEST_CASE("A forgiving NIU carries out the mistakes that a card survives", "[niu]") {
    ChipSpec chip = load_chip("p150");
    chip.niu.forgiving = GENERATE(false, true);
    RawNiu raw(chip);
    const std::uint32_t alone = raw.named(raw.here) << 12 | raw.named(raw.here);
    const std::uint32_t last_word = chip.tensix.l1_bytes - 4;
    raw.host().write_word(raw.there, last_word, 7);
    const bool refuses = !chip.niu.forgiving;
    CHECK(raw.send(plain_write | RawNiu::to_many, alone, sink, source, 64).has_value() == refuses);
    CHECK(raw.send(RawNiu::acked, raw.named(raw.there), last_word, sink, 64).has_value() == refuses);
    CHECK(raw.send(RawNiu::acked, raw.named({0, 0}), chip.floor_plan.bank_bytes, source, 64).has_value() ==
          refuses);
    CHECK(raw.send(plain_write, raw.named(raw.there), last_word, source, 64).has_value());
    CHECK(raw.counter(raw.here, niu::nonposted_writes_sent) == (refuses ? 0 : 1));
    CHECK(raw.counter(raw.here, niu::write_acks) == 0);
    CHECK(raw.host().read_word(raw.here, sink) == (refuses ? 0 : 7));
}

TEST_CASE("What a command asks for and the model lacks is refused by name", "[niu]") {
    RawNiu raw(load_chip("p150"));
    const auto feature = [&](std::uint32_t control, std::uint32_t length = 4) {
        return std::string(raw.send(control, raw.named(raw.there), sink, source, length).value().feature);
    };
    CHECK(feature(plain_write | 1U << 31) == "NOC_CMD_L1_ACC_AT_EN");
    CHECK(feature(niu::atomic, 0x5000) == "an atomic that the chip's documents do not define");
    raw.set(niu::packet_tag, 1U << 9);
    CHECK(feature(niu::write) == "NOC_PACKET_TAG_HEADER_STORE");
    raw.answer_to = raw.named(raw.core(0, 0));
    CHECK(feature(RawNiu::acked) == "an answer that goes to another tile");
    CHECK_THROWS_AS(raw.set(0x100, 1U << 12), RefusedAccess);
    CHECK_THROWS_AS(raw.set(0x178, 1), RefusedAccess);
}

TEST_CASE("A stream's free space is set by its size and counts updates from the NoC, in 17 bits", "[niu]") {
    const auto [chip, size, update, space] =
        GENERATE(table<const char*, std::uint32_t, std::uint32_t, std::uint32_t>(
            {{"n150", 4, 34, 64}, {"p150", 10, 270, 297}}));
    RawNiu raw(load_chip(chip));
    const auto stream_48 = [](std::uint32_t index) { return 0xFFB40000 + 48 * 0x1000 + 4 * index; };
    raw.host().write_word(raw.there, stream_48(size), 0xFFFFFFFE);
    REQUIRE_FALSE(
        raw.send(plain_write | niu::inline_data, raw.named(raw.there), stream_48(update), 0, 0, 5U << 6));
    REQUIRE_FALSE(raw.send(RawNiu::acked, raw.named(raw.there), stream_48(space), sink, 4));
    CHECK(raw.host().read_word(raw.here, sink) == 3);
    CHECK(raw.host().read_word(raw.there, stream_48(size)) == 0x1FFFE);
}

TEST_CASE("The NoC reaches a tile's registers, but does not start its cores or its commands", "[niu]") {
    RawNiu raw(load_chip("n150"));
    const auto write_to = [&](std::uint32_t address, std::uint32_t bytes) {
        return raw.send(plain_write, raw.named(raw.there), address, source, bytes);
    };
    raw.host().write_word(raw.here, source, 7);
    CHECK_FALSE(write_to(0xFFB3010C, 4));
    CHECK(raw.host().read_word(raw.there, 0xFFB3010C) == 7);
    CHECK(write_to(0xFFB3010C, 8));
    CHECK(write_to(0xFFB20028, 4));
    CHECK(write_to(0xFFB121B0, 4));
}

}  // namespace
}  // namespace stripesim::test
