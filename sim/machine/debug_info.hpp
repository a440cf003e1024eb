#pragma once

#include <elfutils/libdw.h>
#include <libelf.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/machine/binary.hpp"

namespace stripesim {

using ElfFile = std::unique_ptr<Elf, decltype(&elf_end)>;

/// The bytes must outlive the result, which is null if libelf cannot take them.
inline ElfFile open_elf(std::string& bytes) {
    elf_version(EV_CURRENT);
    return {elf_memory(bytes.data(), bytes.size()), elf_end};
}

/// Finds the user's line for an instruction, through any number of inlined calls.
class DebugInfo {
public:
    explicit DebugInfo(std::string elf);

    const CodePlace& place(std::uint32_t pc);

private:
    /// A function, or an inlined call of one.
    struct Function {
        Dwarf_Die die;
        std::vector<std::pair<Dwarf_Addr, Dwarf_Addr>> code;
        /// The position of the first function within it.
        std::size_t first_inner = 0;
    };

    void add_functions(Dwarf_Die& parent);
    /// Innermost first.
    std::vector<Dwarf_Die> functions_at(std::uint32_t pc) const;
    CodePlace search(std::uint32_t pc) const;

    std::string bytes_;
    ElfFile elf_;
    std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_;
    std::optional<Dwarf_Die> unit_;
    /// Each comes after those within it.
    std::vector<Function> functions_;
    std::map<std::uint32_t, CodePlace> places_;
};

}  // namespace stripesim
