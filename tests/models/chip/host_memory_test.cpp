#include <algorithm>
#include <vector>

#include "models/memory/host_memory.hpp"
#include "sim/presets/presets.hpp"
#include "tests/models/niu/raw_niu.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

constexpr std::uint32_t pinned_bytes = 1 << 20;
constexpr std::uint64_t wormhole_window = 0x8'0000'0000;

struct PinnedMemory final : HostMemory {
    explicit PinnedMemory(std::uint64_t first) : base(first) {}

    bool holds(std::uint64_t address, std::uint64_t size) const override {
        return address >= base && address - base + size <= bytes.size();
    }
    void read(std::uint64_t address, std::span<std::uint8_t> out) override {
        std::copy_n(&bytes[address - base], out.size(), out.begin());
    }
    void write(std::uint64_t address, std::span<const std::uint8_t> data) override {
        std::ranges::copy(data, &bytes[address - base]);
    }

    std::uint64_t base;
    std::vector<std::uint8_t> bytes = std::vector<std::uint8_t>(pinned_bytes);
};

TEST_CASE("A Tensix reads and writes the host's memory, once a host has plugged it in", "[pcie]") {
    const auto [chip, noc, pcie, window] = GENERATE(table<const char*, int, std::uint32_t, std::uint64_t>({
        {"n150", 0, 3 << 6 | 0, wormhole_window},
        {"n150", 1, 8 << 6 | 9, wormhole_window},
        {"p100", 0, 24 << 6 | 19, 1ULL << 60},
        {"p150", 1, 24 << 6 | 19, 1ULL << 60},
    }));
    PinnedMemory memory(window);
    RawNiu raw(load_chip(chip), noc);
    using enum TransferFault::Cause;
    CHECK(raw.send(RawNiu::acked, pcie, window, 0x20000, 64).value().cause == no_host_memory);

    raw.session.chip().plug_in(&memory);
    memory.bytes[65] = 7;
    REQUIRE_FALSE(raw.send(RawNiu::acked, pcie, window + 64, 0x20000, 64));
    REQUIRE_FALSE(raw.send(niu::write | RawNiu::acked, pcie, window + 256, 0x20000, 64));
    CHECK(memory.bytes[257] == 7);
    CHECK(raw.counter(raw.here, niu::write_acks) == 1);
    CHECK(raw.send(RawNiu::acked, pcie, window + pinned_bytes, 0x20000, 64).value().cause == no_host_memory);
    CHECK(raw.send(niu::atomic, pcie, window, 4, 0x107C).value().cause == not_for_dram);
}

TEST_CASE("Wormhole reaches the host's memory at the documented latency and rate", "[pcie]") {
    // tt-isa-documentation, PCIExpressTile: from the PCIe tile's row, and from another.
    const auto [command, row, latency_ns, gbps] = GENERATE(table<std::uint32_t, int, double, double>(
        {{0, 3, 690, 24.5}, {0, 4, 800, 24.5}, {niu::write, 3, 260, 26.4}, {niu::write, 4, 370, 26.4}}));
    PinnedMemory memory(wormhole_window);
    RawNiu raw(load_chip("n150"));
    raw.here = {2, row};
    raw.session.chip().plug_in(&memory);
    const auto ns_for = [&, kind = command](std::uint32_t bytes) {
        const Cycle start = raw.session.now();
        REQUIRE_FALSE(raw.send(kind | RawNiu::acked, 3 << 6, wormhole_window, 0x20000, bytes));
        return static_cast<double>(raw.session.now() - start);
    };
    CHECK(ns_for(32) == Approx(latency_ns).epsilon(0.05));
    CHECK(pinned_bytes / (ns_for(pinned_bytes) - latency_ns) == Approx(gbps).epsilon(0.01));
}

}  // namespace
}  // namespace stripesim::test
