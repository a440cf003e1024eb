#include "models/coprocessor/timing/unit_timing.hpp"
#include "models/noc/l1_conflicts.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor {
namespace {

/// A face of bfloat16, at the highest speed.
UnpackWork face_for(std::uint32_t unpacker) {
    return {.kind = UnpackWork::Kind::move,
            .unpacker = unpacker,
            .datum_bits = 16,
            .datums_read = 256,
            .speed = 4,
            .store = {}};
}

/// A face for each of Wormhole's four packers.
PackWork packed_tile(bool accumulated) {
    PackWork work;
    work.writes.fill({{0, 512}, {}});
    work.accumulated = accumulated;
    return work;
}

TEST_CASE("Wormhole's unpackers fetch 64 bytes a cycle, alone or between them", "[coprocessor]") {
    const CoprocessorSpec spec = load_chip("n150").tensix.coprocessor;
    const std::uint32_t unpackers = GENERATE(1U, 2U);
    UnpackTiming timing(spec);
    Slot slot;
    for (std::uint32_t face = 0; face < 100; ++face)
        slot = timing.take(face_for(face % unpackers), slot.next, {});
    CHECK(slot.done == 2 + 100 * 512 / 64 + spec.unpack_latency_cycles);
}

TEST_CASE("Wormhole's packers write 16 bytes a cycle each, and add to L1 at half that", "[coprocessor]") {
    const CoprocessorSpec spec = load_chip("n150").tensix.coprocessor;
    CHECK(PackTiming(spec).take(packed_tile(false), 0, {}).busy == 32);
    CHECK(PackTiming(spec).take(packed_tile(true), 0, {}).busy == 64);
}

TEST_CASE("Packers and unpackers slow each other by the share of L1's banks that they hold",
          "[coprocessor]") {
    const CoprocessorSpec spec = load_chip("n150").tensix.coprocessor;
    PackTiming packers(spec);
    packers.take(packed_tile(false), 0, {});
    // The packers hold 4 of 16 banks for 32 cycles.
    CHECK(UnpackTiming(spec).take(face_for(0), 0, packers.load()).busy == 11);
    CHECK(UnpackTiming(spec).take(face_for(0), 30, packers.load()).busy == 8);

    UnpackTiming unpackers(spec);
    unpackers.take(face_for(0), 0, {});
    CHECK(PackTiming(spec).take(packed_tile(false), 5, unpackers.load()).busy == 42);
}

TEST_CASE("The NIUs and the coprocessor slow each other in L1's banks", "[coprocessor]") {
    const CoprocessorSpec spec = load_chip("n150").tensix.coprocessor;
    CHECK(UnpackTiming(spec).take(face_for(0), 0, {.nius = 0.5}).busy == 16);

    L1Conflicts conflicts;
    L1Share port(conflicts);
    port.read(7);
    port.written(2);
    CHECK(conflicts.flits == 9);
    conflicts.coprocessor_cycles += 2;
    CHECK(port.delay_before(turn_cycles, false) == 2);
    // A port that was idle meanwhile has lost nothing.
    conflicts.coprocessor_cycles += 2;
    CHECK(port.delay_before(Cycle{5} * turn_cycles, false) == 0);
}

TEST_CASE("Only Blackhole holds an instruction back for the multiply-add before it", "[coprocessor]") {
    const auto [preset, start] = GENERATE(std::pair("n150", 1), std::pair("p150", 2));
    const CoprocessorSpec spec = load_chip(preset).tensix.coprocessor;
    VectorTiming timing(spec);
    timing.take({.writes = 1, .has_late_result = true}, false, 0);
    CHECK(timing.take({.reads = 1}, false, 1).start == start);
}

}  // namespace
}  // namespace stripesim::coprocessor
