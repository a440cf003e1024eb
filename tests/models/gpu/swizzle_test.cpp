#include <rapidcheck.h>

#include <random>

#include "models/gpu/tma.hpp"
#include "sim/gpu/gpu_chip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim::gpu {

TEST_CASE("a swizzle moves the bits that CuTe's formula says", "[gpu]") {
    CHECK(Swizzle{0, 4, 3}(0x3A5) == 0x3A5);
    CHECK(Swizzle{1, 4, 3}(0x3A5) == 0x3B5);
    CHECK(Swizzle{2, 4, 3}(0x3A5) == 0x395);
    CHECK(Swizzle{3, 4, 3}(0x3A5) == 0x3D5);
    CHECK(Swizzle{2, 0, -3}(3) == 27);
    CHECK_FALSE(Swizzle{3, 4, 2}.valid());
    CHECK_FALSE(Swizzle{3, 4, -2}.valid());
}

TEST_CASE("a swizzle is its own inverse, keeps its low bits and permutes each period", "[gpu]") {
    test::check_property(100, [](unsigned seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
        const int bits = below(4);
        const Swizzle swizzle{bits, below(4), (bits + below(3)) * (below(2) == 0 ? 1 : -1)};
        RC_ASSERT(swizzle.valid());
        const std::uint64_t period = std::uint64_t{1} << (bits + swizzle.base + std::abs(swizzle.shift));
        const std::uint64_t start = random() * period;
        bool holds = true;
        for (std::uint64_t offset = start; offset < start + period; ++offset) {
            const std::uint64_t moved = swizzle(offset);
            holds = holds && swizzle(moved) == offset && moved / period == offset / period &&
                    (moved ^ offset) % (1U << swizzle.base) == 0;
        }
        RC_ASSERT(holds);
    });
}

TEST_CASE("a swizzle has a TMA mode only if all three of its numbers match", "[gpu]") {
    const TmaSpec tma = load_gpu_chip("nvidia-h100").spec.tma.value_or(TmaSpec{});
    const auto span_and_base = [&](Swizzle swizzle) {
        const auto mode = std::get<TmaMode>(find_tma_mode(tma, swizzle));
        return std::pair(mode.span_bytes, mode.base_bytes());
    };
    CHECK(span_and_base({}) == std::pair(0, 16));
    CHECK(span_and_base({1, 4, 3}) == std::pair(32, 16));
    CHECK(span_and_base({2, 4, 3}) == std::pair(64, 16));
    CHECK(span_and_base({3, 4, 3}) == std::pair(128, 16));

    const auto mismatch = [&](Swizzle swizzle) {
        return std::get<SwizzleMismatch>(find_tma_mode(tma, swizzle));
    };
    CHECK(mismatch({3, 4, 4}) == SwizzleMismatch::shift);
    CHECK(mismatch({4, 4, 4}) == SwizzleMismatch::bits);
    // PTX has these two from sm_100a on.
    CHECK(mismatch({2, 5, 2}) == SwizzleMismatch::base);
    CHECK(mismatch({1, 6, 1}) == SwizzleMismatch::base);
    CHECK(mismatch({0, 0, 0}) == SwizzleMismatch::base);
    CHECK(mismatch({5, 2, 5}) == SwizzleMismatch::base);
}

}  // namespace stripesim::gpu
