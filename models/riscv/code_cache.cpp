#include "models/riscv/code_cache.hpp"

#include <algorithm>
#include <cstring>

namespace stripesim {
namespace {

/// Enough for a different kernel on every RISC.
constexpr std::size_t most_cached_codes = 1024;

}  // namespace

std::shared_ptr<const Code> CodeCache::fetch(CodeMemory memory, std::uint32_t pc) {
    const auto has_word = [&](std::uint32_t address) { return memory.from(address).size() >= 4; };
    if (pc % 4 != 0 || !has_word(pc)) return std::make_shared<Code>(pc, memory.bytes.first(0), spec_);

    const auto known = std::find_if(codes_.rbegin(), codes_.rend(),
                                    [&](const auto& code) { return code->holds(pc) && code->is_in(memory); });
    if (known != codes_.rend()) return *known;

    const auto is_instruction = [&](std::uint32_t address) {
        std::uint32_t word = 0;
        if (has_word(address)) std::memcpy(&word, memory.from(address).data(), sizeof word);
        return decode(word, address, spec_).op != Op::illegal;
    };
    std::uint32_t first = pc;
    std::uint32_t end = pc;
    while (is_instruction(first - 4)) first -= 4;
    while (is_instruction(end)) end += 4;
    if (has_word(end)) end += 4;

    if (codes_.size() == most_cached_codes) codes_.erase(codes_.begin());
    return codes_.emplace_back(std::make_shared<Code>(first, memory.from(first).first(end - first), spec_));
}

}  // namespace stripesim
