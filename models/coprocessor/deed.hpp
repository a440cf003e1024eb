#pragma once

#include <cstdint>

#include "models/clock/cycle.hpp"
#include "models/coprocessor/state/data_format.hpp"
#include "models/coprocessor/state/instruction.hpp"

namespace stripesim::coprocessor {

/// Something that an instruction does to what its thread shares with others. Only observers hear of it.
struct Deed {
    enum class Kind : std::uint8_t {
        unpack,          ///< from the tile that it was pointed at to the last byte that it reads
        pack,            ///< bytes that it writes there
        use_dst,         ///< by the matrix unit, the vector unit or the packers
        synchronise,     ///< the instruction says how
        store_register,  ///< told before the store
    };

    Kind kind = Kind::synchronise;
    std::uint32_t address = 0;
    /// How many bytes, or the register's new value.
    std::uint32_t value = 0;
    /// Of the bytes in L1.
    DataFormat format = DataFormat::fp32;

    Instruction instruction = {};
    /// The store that pushed it, and when that was made.
    std::uint32_t pc = 0;
    Cycle pushed = 0;
    Cycle cycle = 0;
};

}  // namespace stripesim::coprocessor
