#pragma once

#include <array>
#include <cstdint>

#include "models/clock/cycle.hpp"

namespace stripesim::coprocessor {

/// A word on its way through a queue.
struct Queued {
    std::uint32_t word = 0;
    /// Of the store that pushed it, or that pushed the MOP or REPLAY that it came from.
    std::uint32_t pc = 0;
    /// When the far end can take it.
    Cycle cycle = 0;
    bool from_brisc = false;
    /// The cycle of that store.
    Cycle pushed = 0;
};

/// A queue whose two ends each keep their own time. Each place remembers when it was last emptied.
class TimedFifo {
public:
    static constexpr std::uint32_t most_words = 64;

    explicit TimedFifo(std::uint32_t capacity) : capacity_(capacity) {}

    bool empty() const { return pushed_ == popped_; }
    bool full() const { return pushed_ - popped_ == capacity_; }
    /// When the next word finds room. It must not be full.
    Cycle room_at() const { return emptied_[(pushed_ - capacity_) % most_words]; }
    const Queued& front() const { return words_[popped_ % most_words]; }

    void push(const Queued& queued) { words_[pushed_++ % most_words] = queued; }
    void pop(Cycle cycle) { emptied_[popped_++ % most_words] = cycle; }

private:
    std::uint32_t capacity_;
    std::uint32_t pushed_ = 0;
    std::uint32_t popped_ = 0;
    std::array<Queued, most_words> words_{};
    std::array<Cycle, most_words> emptied_{};
};

}  // namespace stripesim::coprocessor
