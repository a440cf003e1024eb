#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/data_format.hpp"
#include "models/coprocessor/state/dst.hpp"

namespace stripesim::coprocessor {

/// SrcA or SrcB. An unpacker fills one bank while the matrix unit reads the other.
struct Src {
    static constexpr std::uint32_t row_count = 64;
    /// Each datum has 19 bits: see `layout`.
    using Row = std::array<std::uint32_t, column_count>;

    struct Bank {
        alignas(64) std::array<Row, row_count> rows{};
        /// Its unpacker has handed it over, and the matrix unit has not given it back.
        bool is_valid = false;
        /// What was last unpacked into it. Blackhole's matrix unit goes by this.
        DataFormat format = DataFormat::fp32;
    };

    std::array<Bank, 2> banks;
    std::uint32_t unpacker_bank = 0;
    std::uint32_t matrix_bank = 0;
    /// For each thread, the row at which its unpacker goes on.
    std::array<std::uint32_t, 3> unpacker_row{};

    Bank& unpacking() { return banks[unpacker_bank]; }
    Bank& computing() { return banks[matrix_bank]; }
};

/// The banks that an instruction waits for. Bit 0 is SrcA's, and bit 1 SrcB's.
struct SrcNeeds {
    /// The unpacker's present bank must not be valid.
    std::uint8_t unpacking_free = 0;
    /// The matrix unit's present bank must be valid, or must not be.
    std::uint8_t computing_valid = 0;
    std::uint8_t computing_free = 0;
};

}  // namespace stripesim::coprocessor
