#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "models/coprocessor/control/tile_port.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

/// Writes the backend's configuration, for the threads' instructions and for the RISCs.
class ConfigurationUnit {
public:
    /// `seed` hears each write of PRNG_SEED.
    ConfigurationUnit(State& state, TilePort& tile, std::function<void(std::uint32_t)> seed);

    void execute(Instruction instruction);
    /// REG2FLOP's way in: `index` counts from the first THCON word of the thread's bank.
    void write_thcon(std::uint32_t thread, std::uint32_t index, std::uint32_t value);

    /// The RISCs' view, by word: both banks, and then each thread's own words, which they can only read.
    std::optional<std::uint32_t> load(std::uint32_t word) const;
    bool can_store(std::uint32_t word) const { return word < 2 * map_.bank_words; }
    void store(std::uint32_t word, std::uint32_t value);

private:
    /// Where each chip keeps what. From tt-metal's cfg_defines.h.
    struct Map {
        std::uint32_t bank_words;
        std::uint32_t thread_words;
        std::uint32_t first_thcon;
        std::uint32_t first_global;
        std::uint32_t prng_seed;
        std::uint32_t invalidate_caches;
    };

    std::uint32_t checked(std::uint32_t word) const;
    void write(std::uint32_t bank, std::uint32_t word, std::uint32_t value);
    void set(std::uint32_t bank, std::uint32_t word, std::uint32_t value);
    void write_from_gprs(Instruction instruction);
    void write_byte(Instruction instruction);
    void shift_mask(Instruction instruction);

    State& state_;
    TilePort& tile_;
    std::function<void(std::uint32_t)> seed_;
    Map map_;
};

}  // namespace stripesim::coprocessor
