#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/coprocessor/state/instruction.hpp"

namespace stripesim::coprocessor {

/// The nine words through which a TRISC tells its MOP expander what a MOP stands for.
using MopConfig = std::array<std::uint32_t, 9>;

/// Replaces `words` with what a MOP stands for. `high_mask` is from the latest MOP_CFG.
void expand_macro_op(Instruction mop, const MopConfig& config, std::uint32_t high_mask,
                     std::vector<std::uint32_t>& words);

}  // namespace stripesim::coprocessor
