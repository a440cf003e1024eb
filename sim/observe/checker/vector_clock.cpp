#include "sim/observe/checker/vector_clock.hpp"

#include <algorithm>
#include <functional>

namespace stripesim {

void VectorClock::learn(const VectorClock& published) {
    // Whoever told us of that epoch had learnt all that came before it.
    if (at(published.owner_) >= published.own()) return;
    const std::uint32_t home = owner_ - owner_ % processor_count;
    const std::uint32_t theirs = published.owner_ - published.owner_ % processor_count;
    for (std::uint32_t i = 0; i < processor_count; ++i) near_[i] = std::max(near_[i], published.at(home + i));
    learn_far(published.far_);
    if (home == theirs) return;
    Epochs& far = own_far(theirs + processor_count);
    for (std::uint32_t i = 0; i < processor_count; ++i)
        far[theirs + i] = std::max(far[theirs + i], published.near_[i]);
}

void VectorClock::learn_far(const std::shared_ptr<Epochs>& other) {
    if (!other || other == far_) return;
    if (!far_ || (far_->size() <= other->size() &&
                  std::equal(far_->begin(), far_->end(), other->begin(), std::less_equal()))) {
        far_ = other;
        return;
    }
    Epochs& far = own_far(other->size());
    for (std::size_t slot = 0; slot < other->size(); ++slot) far[slot] = std::max(far[slot], (*other)[slot]);
}

VectorClock::Epochs& VectorClock::own_far(std::size_t size) {
    if (far_.use_count() != 1) far_ = far_ ? std::make_shared<Epochs>(*far_) : std::make_shared<Epochs>();
    if (far_->size() < size) far_->resize(size);
    return *far_;
}

}  // namespace stripesim
