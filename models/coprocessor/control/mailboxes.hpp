#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "models/clock/cycle.hpp"

namespace stripesim {
class Archive;
}

namespace stripesim::coprocessor {

/// A queue from each of BRISC and the three TRISCs to each, numbered in that order. One sender's four queues
/// share their room.
class Mailboxes {
public:
    explicit Mailboxes(std::uint32_t capacity) : capacity_(capacity) {}

    /// Since when a word can be sent, or taken; `never` if it cannot.
    Cycle room_since(std::uint32_t from) const {
        return sent_[from].size() < capacity_ ? taken_[from] : never;
    }
    Cycle word_since(std::uint32_t from, std::uint32_t to) const {
        const auto letter = first(from, to);
        return letter == sent_[from].end() ? never : letter->cycle;
    }

    void send(std::uint32_t from, std::uint32_t to, std::uint32_t word, Cycle cycle) {
        sent_[from].push_back({to, word, cycle + 1});
    }
    /// There must be a word.
    std::uint32_t take(std::uint32_t from, std::uint32_t to, Cycle cycle) {
        const auto letter = first(from, to);
        const std::uint32_t word = letter->word;
        if (sent_[from].size() == capacity_) taken_[from] = cycle + 1;
        sent_[from].erase(letter);
        return word;
    }

    void carry(Archive& archive);

private:
    struct Letter {
        std::uint32_t to = 0;
        std::uint32_t word = 0;
        Cycle cycle = 0;
    };

    std::vector<Letter>::const_iterator first(std::uint32_t from, std::uint32_t to) const {
        return std::ranges::find(sent_[from], to, &Letter::to);
    }

    std::uint32_t capacity_;
    std::array<std::vector<Letter>, 4> sent_;
    std::array<Cycle, 4> taken_{};
};

}  // namespace stripesim::coprocessor
