#pragma once

#include <cstdint>
#include <optional>

namespace stripesim {

class Risc;

/// What a core is about to do with a value that it loads: the comparison that its next instructions make.
struct LoadTest {
    /// Whether it tests for equality, and not for order.
    bool equality = false;
    /// What would have to be added to the value for it to be equal, or the least that is on the upper side.
    std::int32_t distance = 0;
    /// Only the value's low half counts.
    bool truncated = false;
    /// Set if one outcome only leads back to the same word, as in a wait: whether the other one is taken now.
    std::optional<bool> passes;

    bool is_at_or_above() const { return distance <= 0; }
};

/// For a core that stands at a load, which gets `value`. Nothing if no branch soon depends on that, or if it
/// first loads another register, which is then the one that it tests.
std::optional<LoadTest> test_of_load(const Risc& risc, std::uint32_t address, std::uint32_t value);

}  // namespace stripesim
