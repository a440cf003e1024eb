#pragma once

#include <map>
#include <memory>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/riscv/code.hpp"

namespace stripesim {

/// The cycles that each instruction has taken, with the stalls before it, by its address.
using Profile = std::map<std::uint32_t, Cycle>;

/// What one core keeps for each instruction of some code that it has run.
struct FetchedCode {
    explicit FetchedCode(std::shared_ptr<const Code> decoded);

    void add_to(Profile& profile) const;

    std::shared_ptr<const Code> code;
    std::vector<Cycle> cycles;
    /// For a branch, a counter from 0 to 3 that predicts "taken" from 2. For `jalr`, its last target.
    std::vector<std::uint16_t> history;
};

}  // namespace stripesim
