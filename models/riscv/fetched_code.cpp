#include "models/riscv/fetched_code.hpp"

namespace stripesim {

FetchedCode::FetchedCode(std::shared_ptr<const Code> decoded)
    : code(std::move(decoded)), cycles(code->size() + 1), history(code->size()) {
    // A branch that has not run yet is expected to go backward, as a loop's does, and not forward.
    for (std::uint32_t index = 0; index < code->size(); ++index) {
        const Instruction& instruction = code->instructions()[index];
        if (is_branch(instruction.op)) history[index] = instruction.immediate <= code->pc_at(index) ? 2 : 1;
    }
}

void FetchedCode::add_to(Profile& profile) const {
    for (std::uint32_t index = 0; index < cycles.size(); ++index) {
        if (cycles[index] != 0)
            profile.try_emplace(profile.end(), code->pc_at(index))->second += cycles[index];
    }
}

}  // namespace stripesim
