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
    DebugInfo(std::string elf, BinaryKind kind);

    const CodePlace& place(std::uint32_t pc);

private:
    struct File {
        std::string shown;
        bool users = false;
        bool api = false;
    };

    struct Line {
        const File* file = nullptr;
        int number = 0;
    };

    /// A function, or an inlined call of one.
    struct Function {
        Dwarf_Die die;
        std::vector<std::pair<Dwarf_Addr, Dwarf_Addr>> code = {};
        std::vector<Function> inlined = {};
        /// `describe` fills in the rest, when it is first needed.
        std::string name = {};
        bool may_be_users = false;
        bool is_api = false;
        Line call = {};
    };

    void add_functions(Dwarf_Die& parent, std::vector<Function>& inlined);
    /// Innermost first.
    std::vector<Function*> functions_at(std::uint32_t pc);
    void describe(Dwarf_Die& unit, Function& function);
    const File& file_named(const char* name);
    CodePlace search(std::uint32_t pc);

    std::string bytes_;
    BinaryKind kind_;
    ElfFile elf_;
    std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_;
    std::optional<Dwarf_Die> first_unit_;
    std::vector<Function> functions_;
    /// By libdw's own pointers to their names.
    std::map<const char*, File> files_;
    std::map<std::uint32_t, CodePlace> places_;
};

}  // namespace stripesim
