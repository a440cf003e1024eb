#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/riscv/code.hpp"

namespace stripesim {

/// Decodes what cores fetch, once for all the cores of a chip that have the same words at the same address.
class CodeCache {
public:
    explicit CodeCache(const CoreSpec& spec) : spec_(spec) {}

    /// The unbroken run of instructions around `pc`, as `memory` holds them now, with the illegal word that
    /// ends it. It is empty if no word of it starts at `pc`.
    std::shared_ptr<const Code> fetch(CodeMemory memory, std::uint32_t pc);

private:
    CoreSpec spec_;
    /// Oldest first.
    std::vector<std::shared_ptr<const Code>> codes_;
};

}  // namespace stripesim
