#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace stripesim {

/// A queue that, unlike std::deque, allocates nothing until it is used. A chip has thousands, mostly empty.
template <class T>
class Fifo {
public:
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    T& front() { return ring_[first_]; }
    const T& front() const { return ring_[first_]; }

    void push(const T& item) {
        if (size_ == capacity_) grow();
        ring_[(first_ + size_++) & (capacity_ - 1)] = item;
    }

    void pop() {
        first_ = (first_ + 1) & (capacity_ - 1);
        --size_;
    }

private:
    void grow() {
        std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(first_), ring_.end());
        first_ = 0;
        capacity_ = std::max<std::size_t>(4, 2 * capacity_);
        ring_.resize(capacity_);
    }

    std::vector<T> ring_;
    std::size_t capacity_ = 0;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

}  // namespace stripesim
