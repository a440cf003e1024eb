#include <algorithm>
#include <cstdlib>
#include <random>
#include <string_view>
#include <utility>

#include "models/coprocessor/vector/vector_unit.hpp"
#include "models/support/archive.hpp"
#include "models/support/host_simd.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor {
namespace {

/// CTest runs the units' tests once more with each narrower instruction set.
bool narrow_as_asked() noexcept {
    const char* asked = std::getenv("STRIPESIM_TEST_SIMD");
    if (asked != nullptr)
        simd_in_use = std::min(simd_in_use, std::string_view(asked) == "avx2" ? Simd::avx2 : Simd::baseline);
    return true;
}
[[maybe_unused]] const bool is_narrowed = narrow_as_asked();

/// Dst and the vector unit's registers after each of many random instructions, from random data.
std::vector<std::vector<std::uint8_t>> states_with(Simd simd, Generation chip, unsigned seed) {
    const Simd before = std::exchange(simd_in_use, simd);
    std::mt19937 random(seed);
    const auto draw = [&] { return static_cast<std::uint32_t>(random()); };
    State state(chip, {});
    for (std::uint32_t row = 0; row < Dst::row_count / 2; ++row) {
        Dst::Row32 data;
        std::ranges::generate(data, draw);
        state.dst.write32(row, data);
    }
    VectorUnit unit(state);
    std::vector<std::vector<std::uint8_t>> states;
    for (int step = 0; step < 400; ++step) {
        const auto opcode = static_cast<Opcode>(static_cast<std::uint32_t>(Opcode::sfpload) +
                                                (step % 3 == 0 ? 0 : draw() % 42));
        // These two would soon turn most lanes off.
        if (opcode == Opcode::sfpconfig || opcode == Opcode::sfploadmacro) continue;
        Archive archive;
        try {
            unit.execute({static_cast<std::uint32_t>(opcode) << 24 | draw() >> 8, 0});
            unit.carry(archive);
        } catch (const Refusal&) {
            continue;
        }
        if (opcode == Opcode::sfpstore) state.dst.carry(archive);
        states.push_back(archive.take());
    }
    simd_in_use = before;
    return states;
}

TEST_CASE("Random vector instructions give the same bits with each of the host's instruction sets") {
    const Generation chip = GENERATE(Generation::wormhole, Generation::blackhole);
    const Simd simd = std::min(widest_simd(), GENERATE(Simd::avx2, Simd::avx512));
    for (unsigned seed = 0; seed < 20; ++seed) {
        const auto plain = states_with(Simd::baseline, chip, seed);
        CAPTURE(seed);
        CHECK(plain.size() > 200);
        CHECK((states_with(simd, chip, seed) == plain));
    }
}

}  // namespace
}  // namespace stripesim::coprocessor
