#pragma once

#include <cstdint>
#include <optional>

#include "models/riscv/origin.hpp"
#include "sim/observe/findings/launched_risc.hpp"

/// How RISCs wait for each other and for their NIUs, as their loads and stores show it.
namespace stripesim {

enum class CbSide : std::uint8_t { producer, consumer };

/// A RISC has compared the other side's count of pages with what it needs.
struct CbTest {
    Site site;
    std::uint32_t index = 0;
    CbSide side = CbSide::producer;
    /// The least count that will do. Kernels count in 16 bits.
    std::uint16_t needed = 0;
    bool granted = false;
    /// The RISC's own pointer into the CB, if its kernel has one.
    std::optional<std::uint32_t> pointer;
};

/// A push or a pop.
struct CbMove {
    Site site;
    std::uint32_t index = 0;
    CbSide side = CbSide::producer;
    std::uint16_t pages = 0;
};

/// One look of a loop that waits for a word of L1.
struct WordTest {
    enum class Until : std::uint8_t { equal, unequal, at_least, below };

    Site site;
    std::uint32_t address = 0;
    Origin origin = 0;
    Until until = Until::equal;
    std::uint32_t value = 0;
    bool passed = false;

    bool is_met_by(std::uint32_t word) const {
        if (until == Until::equal || until == Until::unequal)
            return (word == value) == (until == Until::equal);
        return (word >= value) == (until == Until::at_least);
    }
};

/// A RISC has compared one of an NIU's counters with a number.
struct CounterTest {
    Site site;
    int noc = 0;
    std::uint32_t counter = 0;
    std::uint32_t found = 0;
    /// For a test of order, the least value on its upper side.
    std::uint32_t against = 0;
    bool equality = false;
};

}  // namespace stripesim
