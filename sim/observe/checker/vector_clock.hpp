#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/tensix/processor.hpp"

namespace stripesim {

/// A stretch of one RISC's program. A new one starts whenever it lets others know how far it has come.
using Epoch = std::uint32_t;

/// How much of each RISC's program is certain to come before some point of one RISC's, whatever the timing.
/// RISCs have slots, five to a core. Most news is from the same core, so those five are kept apart from the
/// rest, which copies share.
class VectorClock {
public:
    VectorClock() = default;
    explicit VectorClock(std::uint32_t slot) : owner_(slot) { tick(); }

    Epoch at(std::uint32_t slot) const {
        if (slot / processor_count == owner_ / processor_count) return near_[slot % processor_count];
        return far_ && slot < far_->size() ? (*far_)[slot] : 0;
    }
    Epoch own() const { return near_[owner_ % processor_count]; }

    /// A copy for others to learn from. What the owner does next is not in it.
    VectorClock publish() {
        VectorClock copy = *this;
        tick();
        return copy;
    }
    void learn(const VectorClock& published);

private:
    using Epochs = std::vector<Epoch>;

    void tick() { ++near_[owner_ % processor_count]; }
    Epochs& own_far(std::size_t size);
    void learn_far(const std::shared_ptr<Epochs>& other);

    std::uint32_t owner_ = 0;
    std::array<Epoch, processor_count> near_{};
    std::shared_ptr<Epochs> far_;
};

}  // namespace stripesim
