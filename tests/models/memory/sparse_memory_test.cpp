#include "models/memory/sparse_memory.hpp"

#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

TEST_CASE("A write across pages keeps a fill on either side of it") {
    SparseMemory memory;
    memory.fill(0, std::uint64_t{4} << 30U, [](std::uint64_t address, std::span<std::uint8_t> out) {
        for (auto& byte : out) byte = static_cast<std::uint8_t>(address++);
    });
    const std::uint64_t boundary = std::uint64_t{3} << 30U;
    memory.write(boundary - 1, std::array<std::uint8_t, 2>{9, 9});
    std::array<std::uint8_t, 4> read{};
    memory.read(boundary - 2, read);
    CHECK(read == std::array<std::uint8_t, 4>{254, 9, 9, 1});
}

}  // namespace
}  // namespace stripesim
