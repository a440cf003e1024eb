#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "models/riscv/address_range.hpp"
#include "models/riscv/instruction.hpp"

namespace stripesim {

/// L1, or an instruction RAM.
struct CodeMemory {
    std::uint32_t base = 0;
    std::span<const std::uint8_t> bytes;

    /// Empty if the address is outside it.
    std::span<const std::uint8_t> from(std::uint32_t address) const {
        return bytes.subspan(std::min<std::size_t>(address - base, bytes.size()));
    }
};

/// Some words of memory, decoded as they were when a core fetched them.
class Code {
public:
    Code(std::uint32_t base, std::span<const std::uint8_t> bytes, const CoreSpec& spec);

    AddressRange range() const { return {base_, 4 * size()}; }
    bool holds(std::uint32_t pc) const { return index_of(pc) < size(); }
    /// Whether this memory has the same words at the same address.
    bool is_in(CodeMemory memory) const;
    std::uint32_t size() const { return static_cast<std::uint32_t>(words_.size()); }
    std::uint32_t pc_at(std::uint32_t index) const { return base_ + 4 * index; }
    /// `size()` or more for an address that is outside the code or not a multiple of four.
    std::uint32_t index_of(std::uint32_t pc) const { return (pc - base_) >> 2 | (pc - base_) << 30; }

    std::uint32_t word(std::uint32_t index) const { return words_[index]; }
    /// `size()` instructions, and then `Op::end_of_code`.
    const Instruction* instructions() const { return instructions_.data(); }

    /// Whether a branch soon depends on what the load at `pc` gets, as it does on a flag.
    bool feeds_branch(std::uint32_t pc) const { return feeds_branch_[index_of(pc)]; }
    /// Whether a test of that load can soon be followed by a test of the same word again.
    bool is_retested(std::uint32_t pc) const;
    /// Whether nothing uses what the narrow load at `pc` gets. GCC puts such a load before a volatile store.
    bool is_ignored(std::uint32_t pc) const { return is_ignored_[index_of(pc)]; }
    /// False if no path leads from this instruction out of its function.
    bool can_return_from(std::uint32_t index) const { return can_return_[index]; }

private:
    bool is_polling_loop(std::uint32_t first, std::uint32_t last) const;
    void mark_polling_loads();
    void mark_ways_out();
    bool result_reaches_branch(std::uint32_t index) const;
    bool result_may_be_used(std::uint32_t load) const;

    std::uint32_t base_;
    std::vector<std::uint32_t> words_;
    std::vector<Instruction> instructions_;
    std::vector<bool> feeds_branch_;
    std::vector<bool> is_ignored_;
    std::vector<bool> can_return_;
};

}  // namespace stripesim
