#pragma once

#include <elfutils/libdw.h>
#include <libelf.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>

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
    CodePlace search(std::uint32_t pc) const;

    std::string bytes_;
    ElfFile elf_;
    std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_;
    std::map<std::uint32_t, CodePlace> places_;
};

}  // namespace stripesim
