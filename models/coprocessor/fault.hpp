#pragma once

#include <cstdint>
#include <string>

namespace stripesim {

/// An instruction that the coprocessor refused.
struct CoprocessorFault {
    /// The documents forbid it on a card too. If not, it is only the model that lacks it.
    bool is_undefined = false;
    std::uint32_t word = 0;
    /// Where its RISC pushed it, or the MOP or REPLAY that it came from.
    std::uint32_t pc = 0;
    /// Such as "UNPACR".
    std::string name;
    /// What about it was refused; empty if all of it is.
    std::string mode;
};

}  // namespace stripesim
