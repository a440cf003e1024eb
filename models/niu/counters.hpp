#pragma once

#include <array>
#include <functional>

#include "models/niu/registers.hpp"

namespace stripesim {

/// An NIU's status counters, and the one listener that hears when any register of the NIU changes.
class Counters {
public:
    using Listener = std::function<void(std::uint32_t offset)>;

    void listen(Listener listener) { listener_ = std::move(listener); }

    /// The counts by transaction id are eight bits wide.
    std::uint32_t operator[](std::uint32_t counter) const {
        return counter >= niu::first_outstanding ? values_[counter] & 0xFFU : values_[counter];
    }

    void add(std::uint32_t counter, int change) {
        values_[counter] += static_cast<std::uint32_t>(change);
        announce(niu::first_counter + 4 * counter);
    }

    void clear(std::uint32_t counter) {
        values_[counter] = 0;
        announce(niu::first_counter + 4 * counter);
    }

    void announce(std::uint32_t offset) const {
        if (listener_) listener_(offset);
    }

private:
    std::array<std::uint32_t, niu::counter_count> values_{};
    Listener listener_;
};

}  // namespace stripesim
