#include "models/memory/steering.hpp"

#include "models/riscv/code.hpp"
#include "sim/presets/presets.hpp"
#include "tests/models/riscv/core_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

TEST_CASE("Cores depend on data only if they load a word that is filled, or one that is not watched") {
    const auto [address, depends] = GENERATE(table<std::uint32_t, bool>(
        {{0xFFC, false}, {0x1000, true}, {0x1400, true}, {0x1404, false}, {Steering::watched_bytes, true}}));
    Steering steering;
    steering.start();
    steering.loaded(address, 4);
    steering.filled(0x1003, 0x3FE);
    CHECK(steering.depends_on_data() == depends);
}

TEST_CASE("A narrow load is ignored only if no path uses its value") {
    const auto [rest, ignored] = GENERATE(table<std::string, bool>({
        {"sh a1, 0(a0)\nbne a0, a2, 1b\nli a5, 0\nsw a5, 0(a0)", true},
        {"sh a1, 0(a0)\nret", true},
        {"beqz a1, 2f\nli a5, 0\n2: sh a5, 0(a0)\nret", false},
        {"mv a0, a5\nret", false},
        {"jal 1b\nli a5, 0", false},
    }));
    CAPTURE(rest);
    CHECK(Code(0, assemble("1: lhu a5, 0(a0)\n" + rest + "\n"), load_chip("n150").core).is_ignored(0) ==
          ignored);
}

}  // namespace
}  // namespace stripesim::test
