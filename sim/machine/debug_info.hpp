#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "sim/machine/binary.hpp"
#include "sim/machine/elf_file.hpp"

namespace stripesim {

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
