#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/coprocessor/state/data_format.hpp"

namespace stripesim::coprocessor {

/// What one PACR or PACR_SETREG did.
struct PackWork {
    /// Consecutive datums of Dst, counted in rows of the width that was read.
    struct Read {
        std::uint32_t row = 0;
        std::uint32_t column = 0;
        std::uint32_t datums = 0;
    };
    struct L1Range {
        std::uint32_t address = 0;
        std::uint32_t bytes = 0;
    };
    struct Write {
        L1Range data;
        L1Range exponents;
    };
    struct RegisterWrite {
        std::uint32_t address = 0;
        std::uint32_t value = 0;
    };

    /// Bit n is set if Wormhole's packer n, or Blackhole's read interface n, had work.
    std::uint32_t active = 0;
    /// By that bit. There are no datums where zeros were packed, or where L1 was the source.
    std::array<Read, 4> reads{};
    /// By packer, so Blackhole has only the first. Bytes that wait for the rest of their 16 are not yet here.
    std::array<Write, 4> writes{};
    /// What Wormhole's packer 0 read in place of Dst.
    L1Range l1_source;
    /// The most datums that any one packer or read interface took in, zeros included.
    std::uint32_t datums_each = 0;
    /// Of what is written.
    DataFormat format = DataFormat::fp32;
    bool reads_wide_rows = false;
    bool accumulated = false;
    bool flushed = false;
    /// PACR_SETREG's store, which is left to the caller.
    std::optional<RegisterWrite> register_write;
};

}  // namespace stripesim::coprocessor
