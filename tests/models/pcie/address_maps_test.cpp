#include <cstring>

#include "models/pcie/outbound_atu.hpp"
#include "models/pcie/tlb_windows.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t one_mib = 1 << 20;

void set_tlb_words(TlbWindows& windows, std::size_t at, std::initializer_list<std::uint32_t> words) {
    std::memcpy(&windows.registers()[at], std::data(words), 4 * words.size());
}

void set_atu_words(OutboundAtu& atu, std::uint64_t at, std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) {
        *atu.register_at(at) = word;
        at += 4;
    }
}

}  // namespace

// The fields' places are those of the tables in tt-isa-documentation's PCIExpressTile pages.
TEST_CASE("Each of Wormhole's three sizes of TLB window has its own layout", "[pcie]") {
    const auto [window, start, size, address_bits] = GENERATE(
        table<std::size_t, std::uint64_t, std::uint64_t, int>({{155, 0x09B0'0000, one_mib, 16},
                                                               {156, 0x09C0'0000, 2 * one_mib, 15},
                                                               {185, 0x1E00'0000, 16 * one_mib, 12}}));
    TlbWindows windows(Generation::wormhole);
    const std::uint64_t fields = 25 | 27 << 6 | 18 << 12 | 19 << 18 | 1 << 24 | 1 << 25;
    const std::uint64_t config = fields << address_bits | 0x801;
    set_tlb_words(windows, 8 * window,
                  {static_cast<std::uint32_t>(config), static_cast<std::uint32_t>(config >> 32)});

    const TlbTarget target = windows.target(0, start + 12).value();
    CHECK(target.address == 0x801 * size + 12);
    CHECK(target.bytes_left == size - 12);
    CHECK(target.end == TranslatedCoord{25, 27});
    CHECK(target.multicast_start == TranslatedCoord{18, 19});
    CHECK(target.noc == 1);
    CHECK_FALSE(windows.target(0, 0x1F00'0000));
}

TEST_CASE("Blackhole's small TLB windows are in BAR 0, and its large ones in BAR 4", "[pcie]") {
    TlbWindows windows(Generation::blackhole);
    // The start's y, 11, straddles the last two words.
    set_tlb_words(windows, 12, {7, 1 << 10 | 16 << 11 | 9 << 17 | 3 << 23 | 3 << 29, 1 | 1 << 5});
    set_tlb_words(windows, std::size_t{12} * 209, {5, 17 | 23 << 6 | 1 << 24, 0});

    const TlbTarget small = windows.target(0, 2 * one_mib + 4).value();
    CHECK(small.address == (std::uint64_t{1} << 63) + 14 * one_mib + 4);
    CHECK(small.end == TranslatedCoord{16, 9});
    CHECK(small.multicast_start == TranslatedCoord{3, 11});
    CHECK(small.noc == 0);
    CHECK_FALSE(small.strided);
    set_tlb_words(windows, std::size_t{12} * 210 + 4, {GENERATE(1U | 1U << 2, 1U << 4 | 1U << 6, 1U << 19)});
    CHECK(windows.target(0, 2 * one_mib).value().strided);

    const TlbTarget large = windows.target(4, 0x7'FFFF'FFF0).value();
    CHECK(large.address == 0x5'FFFF'FFF0);
    CHECK(large.bytes_left == 16);
    CHECK(large.end == TranslatedCoord{17, 23});
    CHECK(large.noc == 1);
    CHECK_FALSE(large.multicast_start);
    CHECK_FALSE(windows.target(0, 0x1940'0000));
    CHECK_FALSE(windows.target(4, 0x8'0000'0000));
}

TEST_CASE("The outbound iATU moves the addresses in an enabled region, and passes the rest", "[pcie]") {
    const auto [generation, registers, window] = GENERATE(table<Generation, std::uint64_t, std::uint64_t>(
        {{Generation::wormhole, 0x1200, 0x8'0000'0000},
         {Generation::blackhole, 0x1000, std::uint64_t{1} << 60}}));
    OutboundAtu atu(generation);
    set_atu_words(atu, registers + 0x200, {0, 0, 0x1000, 0, 0x1FFF, 0x5000, 2});
    CHECK(atu.to_host(window + 0x1010, 16) == 0x1010);

    set_atu_words(atu, registers + 0x204, {1U << 31});
    CHECK(atu.to_host(window + 0x1FF0, 16) == 0x2'0000'5FF0);
    CHECK(atu.to_host(window + 0x2000, 16) == 0x2000);
    CHECK_FALSE(atu.to_host(window + 0x1FF0, 17));
    CHECK_FALSE(atu.to_host(2 * window, 4));
    CHECK(atu.register_at(registers + 0x100) == nullptr);
    CHECK(atu.register_at(registers + 0x2000) == nullptr);
    // Only Blackhole has windows that go round it.
    CHECK(atu.to_host(0x1010, 4).value_or(0) == (generation == Generation::blackhole ? 0x1010 : 0));
}

}  // namespace stripesim
