#include "models/chip/host.hpp"

#include <numeric>

#include "models/tensix/tile_registers.hpp"
#include "sim/machine/session.hpp"
#include "sim/presets/presets.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

std::optional<TransferFault::Cause> refusal_of_write(Host& host, NocCoord tile, std::uint64_t address,
                                                     std::uint32_t word) {
    try {
        host.write_word(tile, address, word);
    } catch (const RefusedAccess& refused) {
        return refused.fault.cause;
    }
    return std::nullopt;
}

TEST_CASE("A host reads back what it wrote, and no time passes", "[host]") {
    Session session(load_chip(GENERATE("p100", "n300")));
    const FloorPlan& plan = session.floor_plan();
    const NocCoord core = plan.to_noc(LogicalCoord{6, 5});
    const DramBank& bank = plan.banks()[1];
    Host& host = session.host();
    host.write_word(core, 0x20000, 11);
    host.write_word(bank.ports[0], bank.offset + 0x20000, 22);
    host.write_word(core, tile_register::local_ram_window(Processor::brisc) + 8, 33);
    host.write_word(core, tile_register::local_ram_window(Processor::trisc2) + 8, 44);

    CHECK(host.read_word(core, 0x20000) == 11);
    CHECK(host.read_word(plan.to_noc(LogicalCoord{5, 6}), 0x20000) == 0);
    CHECK(host.read_word(bank.ports[2], bank.offset + 0x20000) == 22);
    CHECK(host.read_word(plan.banks()[0].ports[0], 0x20000) == 0);
    CHECK(host.read_word(core, tile_register::local_ram_window(Processor::brisc) + 8) == 33);
    CHECK(host.read_word(core, tile_register::local_ram_window(Processor::trisc2) + 8) == 44);
    CHECK(session.now() == 0);
}

TEST_CASE("A fill is a write, over what came before and under what comes after", "[host]") {
    Session session(load_chip("p150"));
    const NocCoord tile = GENERATE(NocCoord{0, 0}, NocCoord{1, 2});
    Host& host = session.host();
    host.write_values(tile, 0x1FFFC, std::array{1U, 2U});
    host.fill(tile, 0x20000, 0x3000, [](std::uint64_t offset, std::span<std::uint8_t> out) {
        std::iota(out.begin(), out.end(), static_cast<std::uint8_t>(offset));
    });
    host.write_word(tile, 0x21004, 3);

    CHECK(host.read_word(tile, 0x1FFFC) == 1);
    CHECK(host.read_word(tile, 0x20000) == 0x03020100);
    CHECK(host.read_word(tile, 0x21000) == 0x03020100);
    CHECK(host.read_word(tile, 0x21004) == 3);
    CHECK(host.read_word(tile, 0x22FFE) == 0x0000FFFE);
}

TEST_CASE("An idle chip advances to the very cycle, and its wall clock shows it", "[host]") {
    Session session(load_chip("n150"));
    session.chip().advance(5'000'000'123);
    CHECK(session.now() == 5'000'000'123);
    CHECK(session.host().read_word({1, 1}, tile_register::wall_clock_low) == 5'000'000'123 % (1LL << 32));
    CHECK(session.host().read_word({1, 1}, tile_register::wall_clock_low + 8) == 1);
}

TEST_CASE("A host's access to what the chip lacks is refused", "[host]") {
    using enum TransferFault::Cause;
    Session session(load_chip("p150"));
    Host& host = session.host();
    CHECK(refusal_of_write(host, {15, 2}, 0, 0) == no_memory_there);
    CHECK(refusal_of_write(host, {1, 2}, 1'572'862, 0) == remote_address);
    CHECK(refusal_of_write(host, {0, 0}, 4'278'190'078, 0) == remote_address);
    CHECK(refusal_of_write(host, {1, 2}, tile_register::local_ram_window(Processor::ncrisc) + 8192, 0) ==
          remote_address);
    CHECK(refusal_of_write(host, {1, 2}, tile_register::wall_clock_low, 0) == remote_address);
    CHECK(refusal_of_write(host, {1, 2}, 0xFFB13000, 0) == remote_address);
    CHECK_FALSE(host.peek({1, 2}, 0xFFB20300));
    CHECK_THROWS_AS(host.read_word({1, 2}, 0xFFB40000), RefusedAccess);
}

}  // namespace
}  // namespace stripesim::test
