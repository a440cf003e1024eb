#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace stripesim {

/// Tells whether a tile's data can have changed what its cores do. They are steered by the words of L1 that
/// they load or execute; data are what is moved in bulk. It records nothing until it is started.
class Steering {
public:
    /// Firmware, kernels and their arguments lie below this. Whatever lies above it is taken for data.
    static constexpr std::uint32_t watched_bytes = 128 << 10;
    /// A bit for each word.
    using Words = std::vector<std::uint64_t>;
    static constexpr std::size_t words_size = watched_bytes / 4 / 64;

    void start() {
        *this = {};
        loaded_.resize(words_size);
        filled_.resize(words_size);
    }
    void stop() { *this = {}; }

    void loaded(std::uint64_t address, std::uint64_t size) {
        saw_data_ |= address + size > watched_bytes;
        mark(loaded_, address, size);
    }
    void filled(std::uint64_t address, std::uint64_t size) { mark(filled_, address, size); }
    /// For data that are not in L1.
    void saw_data() { saw_data_ = true; }
    void read_clock(std::uint32_t pc) { last_clock_reader_ = std::max(last_clock_reader_, pc); }

    const Words& loaded_words() const { return loaded_; }
    bool depends_on_data() const {
        const auto are_apart = [](std::uint64_t one, std::uint64_t other) { return (one & other) == 0; };
        return saw_data_ || !std::ranges::equal(loaded_, filled_, are_apart);
    }
    /// The highest address of an instruction that has read a clock or a counter, or 0.
    std::uint32_t last_clock_reader() const { return last_clock_reader_; }

private:
    static void mark(Words& words, std::uint64_t address, std::uint64_t size) {
        const std::uint64_t end = std::min<std::uint64_t>((address + size + 3) / 4, words.size() * 64);
        for (std::uint64_t word = address / 4; word < end; word = (word | 63) + 1)
            words[word / 64] |= ~0ULL >> (64 - std::min<std::uint64_t>(end - word, 64)) << word % 64;
    }

    Words loaded_;
    Words filled_;
    bool saw_data_ = false;
    std::uint32_t last_clock_reader_ = 0;
};

}  // namespace stripesim
