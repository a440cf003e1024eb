#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/coprocessor/state/data_format.hpp"

namespace stripesim::coprocessor {

/// What one instruction of an unpacker did, for its timing and for the checker.
struct UnpackWork {
    enum class Kind : std::uint8_t {
        idle,       ///< only occupies the unpacker
        move,       ///< datums from L1
        clear,      ///< fills a bank of Src, and on Blackhole may hand it over too
        hand_over,  ///< gives a bank of Src to the matrix unit
        store,      ///< writes a register of the tile
    };
    enum class Target : std::uint8_t { src_a, src_b, dst };

    /// `count` runs of `bytes` bytes each, whose starts are `stride` apart. Only tilize mode has several,
    /// and its last may be shorter.
    struct Runs {
        std::uint32_t address = 0;
        std::uint32_t bytes = 0;
        std::uint32_t count = 0;
        std::uint32_t stride = 0;
    };
    /// Before and after the wrap at the FIFO's limit.
    using Reads = std::array<Runs, 2>;

    struct Store {
        std::uint32_t address = 0;
        std::uint32_t value = 0;
    };

    Kind kind = Kind::idle;
    std::uint32_t unpacker = 0;
    Target target = Target::src_a;
    DataFormat format = DataFormat::fp32;
    std::uint32_t datum_bits = 0;

    /// The address of the tile that it was pointed at, before any offset.
    std::uint32_t base = 0;
    /// Empty if it writes zeros whatever L1 holds.
    Reads datum_reads{};
    Reads exponent_reads{};
    std::uint32_t datums_read = 0;
    /// Places in the target, upsampling's included, from the start of `first_row` or within it.
    std::uint32_t datums_written = 0;
    std::uint32_t first_row = 0;

    /// The speed at which it asks to fetch, as a multiple of the slowest: 1, 2 or 4, or 8 on Blackhole.
    /// The limits of its mode are applied, and those of sharing L1 with the other unpacker are not.
    std::uint32_t speed = 1;
    bool tilizes = false;
    bool transposes = false;

    /// For the caller to carry out, once the unpacker's earlier reads are done.
    std::optional<Store> store;

    std::uint32_t datum_bytes() const { return (datums_read * datum_bits + 7) / 8; }
};

}  // namespace stripesim::coprocessor
