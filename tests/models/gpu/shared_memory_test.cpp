#include "models/gpu/shared_memory.hpp"

#include <rapidcheck.h>

#include <numeric>
#include <random>

#include "sim/gpu/gpu_chip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim::gpu {
namespace {

const SharedMemorySpec& h100_shared() {
    static const SharedMemorySpec spec = load_gpu_chip("nvidia-h100").spec.shared;
    return spec;
}

template <class Address>
Conflicts conflicts_of(Access access, int bytes, const Address& address_of, std::uint64_t lanes = 32,
                       const SharedMemorySpec& spec = h100_shared()) {
    std::vector<std::uint64_t> addresses;
    for (std::uint64_t lane = 0; lane < lanes; ++lane) addresses.push_back(address_of(lane));
    return count_conflicts(spec, {access, bytes, addresses});
}

auto strided(std::uint64_t stride, Swizzle swizzle = {}) {
    return [=](std::uint64_t lane) { return swizzle(lane * stride); };
}

}  // namespace

TEST_CASE("a stride of s words has the degree gcd(s, 32)", "[gpu]") {
    for (int stride = 1; stride <= 96; ++stride) {
        CHECK(conflicts_of(Access::load, 4, strided(4 * static_cast<std::uint64_t>(stride))).degree ==
              std::gcd(stride, 32));
    }
}

TEST_CASE("lanes in different banks, or on one word, do not conflict", "[gpu]") {
    test::check_property(50, [](unsigned seed) {
        std::mt19937 random(seed);
        std::vector<std::uint64_t> banks(32);
        std::iota(banks.begin(), banks.end(), 0);
        std::ranges::shuffle(banks, random);
        const auto address = [&](std::uint64_t lane) { return banks[lane] * 4 + random() % 100 * 128; };
        RC_ASSERT(conflicts_of(Access::store, 4, address).wavefronts == 1U);
    });
    CHECK(conflicts_of(Access::load, 4, strided(0)).wavefronts == 1);
    CHECK(conflicts_of(Access::load, 1, strided(1)).wavefronts == 1);
}

TEST_CASE("ldmatrix has the degree that its pitch and swizzle give, in each of its matrices", "[gpu]") {
    const std::map<std::uint64_t, std::vector<int>> degrees{{16, {1, 1, 1, 1}},  {32, {2, 1, 1, 1}},
                                                            {64, {4, 2, 1, 1}},  {128, {8, 4, 2, 1}},
                                                            {256, {8, 8, 4, 2}}, {512, {8, 8, 8, 4}}};
    for (const auto& [pitch, expected] : degrees) {
        for (int bits = 0; bits < 4; ++bits) {
            for (const std::uint64_t matrices : {1U, 2U, 4U}) {
                CAPTURE(pitch, bits, matrices);
                const Conflicts conflicts =
                    conflicts_of(Access::ldmatrix, 16, strided(pitch, {bits, 4, 3}), 8 * matrices);
                CHECK(conflicts.degree == expected[static_cast<std::size_t>(bits)]);
                CHECK(conflicts.wavefronts == matrices * static_cast<std::uint64_t>(conflicts.degree));
            }
        }
    }
    CHECK(conflicts_of(Access::ldmatrix, 16, strided(144)).degree == 1);
}

TEST_CASE("no TMA swizzle frees a column of floats, and Swizzle<5,2,5> does", "[gpu]") {
    for (int bits = 0; bits < 4; ++bits)
        CHECK(conflicts_of(Access::load, 4, strided(128, {bits, 4, 3})).degree == 32 >> bits);
    CHECK(conflicts_of(Access::load, 4, strided(128, {5, 2, 5})).degree == 1);
}

TEST_CASE("wide accesses conflict only inside their half or quarter of a warp", "[gpu]") {
    CHECK(conflicts_of(Access::load, 8, strided(8)).wavefronts == 2);
    CHECK(conflicts_of(Access::load, 16, strided(16)).wavefronts == 4);
    CHECK(conflicts_of(Access::load, 8, strided(16)).wavefronts == 4);
    CHECK(conflicts_of(Access::load, 16, [](std::uint64_t lane) {
              return lane % 8 * 128 + lane / 8 * 16;
          }).wavefronts == 32);
    CHECK(conflicts_of(Access::load, 16, [](std::uint64_t lane) {
              return lane < 8 ? lane * 16 : idle_lane;
          }).wavefronts == 1);
}

TEST_CASE("a wide load whose lanes pair up takes half the phases, and a store or ldmatrix does not",
          "[gpu]") {
    const auto neighbours = [](std::uint64_t lane) { return lane / 2 * 16; };
    const auto alternate = [](std::uint64_t lane) { return (lane / 4 * 2 + lane % 2) * 16; };
    CHECK(conflicts_of(Access::load, 16, neighbours).wavefronts == 2);
    CHECK(conflicts_of(Access::load, 16, alternate).wavefronts == 2);
    CHECK(conflicts_of(Access::load, 8, strided(0)).wavefronts == 1);
    CHECK(conflicts_of(Access::load, 16, [&](std::uint64_t lane) {
              return lane < 16 ? neighbours(lane) : alternate(lane);
          }).wavefronts == 4);
    CHECK(conflicts_of(Access::store, 16, neighbours).wavefronts == 4);
    CHECK(conflicts_of(Access::ldmatrix, 16, neighbours).wavefronts == 4);
}

TEST_CASE("AMD's local memory serves half a wavefront at a time, and float4 at half rate", "[gpu]") {
    const SharedMemorySpec spec = load_gpu_chip("amd-gcn").spec.shared;
    const auto cycles = [&](int bytes, std::uint64_t stride) {
        return conflicts_of(Access::load, bytes, strided(stride), 64, spec).wavefronts;
    };
    CHECK(cycles(4, 128) == 64);
    CHECK(cycles(4, 0) == 2);
    CHECK(cycles(4, 4) == 64 * 4 / 128);
    CHECK(cycles(8, 8) == 64 * 8 / 128);
    CHECK(cycles(16, 16) == 2 * 64 * 16 / 128);
}

}  // namespace stripesim::gpu
