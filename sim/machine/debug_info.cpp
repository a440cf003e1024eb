#include "sim/machine/debug_info.hpp"

#include <dwarf.h>

#include <vector>

#include "sim/machine/source_paths.hpp"

namespace stripesim {
namespace {

/// Adds the functions below `parent` that hold `pc`, innermost first.
bool find_functions(Dwarf_Die& parent, std::uint32_t pc, std::vector<Dwarf_Die>& functions) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        const bool holds =
            (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) && dwarf_haspc(&child, pc) == 1;
        // A lambda that is not inlined lies within its function's entry, but outside its code.
        const bool found_below = find_functions(child, pc, functions);
        if (holds) functions.push_back(child);
        if (holds || found_below) return true;
    }
    return false;
}

std::string function_name(Dwarf_Die& function) {
    const char* found = dwarf_diename(&function);
    const std::string name = found != nullptr ? found : "";
    return name.starts_with("operator") ? name : name.substr(0, name.find('<'));
}

Dwarf_Word number_in(Dwarf_Die& die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
    return value;
}

SourceLocation location_of(const char* file, int line) { return {file != nullptr ? file : "", line}; }

SourceLocation line_of(Dwarf_Die& unit, std::uint32_t pc) {
    Dwarf_Line* line = dwarf_getsrc_die(&unit, pc);
    int number = 0;
    dwarf_lineno(line, &number);
    return location_of(dwarf_linesrc(line, nullptr, nullptr), number);
}

SourceLocation call_of(Dwarf_Die& unit, Dwarf_Die& function) {
    Dwarf_Files* files = nullptr;
    if (dwarf_tag(&function) != DW_TAG_inlined_subroutine || dwarf_getsrcfiles(&unit, &files, nullptr) != 0)
        return {};
    return location_of(dwarf_filesrc(files, number_in(function, DW_AT_call_file), nullptr, nullptr),
                       static_cast<int>(number_in(function, DW_AT_call_line)));
}

}  // namespace

DebugInfo::DebugInfo(std::string elf)
    : bytes_(std::move(elf)),
      elf_(open_elf(bytes_)),
      dwarf_(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr), dwarf_end) {}

const CodePlace& DebugInfo::place(std::uint32_t pc) {
    const auto known = places_.find(pc);
    return known != places_.end() ? known->second : places_[pc] = search(pc);
}

CodePlace DebugInfo::search(std::uint32_t pc) const {
    // The kernel is the first unit. The others are the libraries'.
    Dwarf_CU* first = nullptr;
    Dwarf_Die unit;
    if (dwarf_get_units(dwarf_.get(), nullptr, &first, nullptr, nullptr, &unit, nullptr) != 0) return {};
    std::vector<Dwarf_Die> functions;
    find_functions(unit, pc, functions);

    CodePlace place;
    SourceLocation where = line_of(unit, pc);
    for (Dwarf_Die& function : functions) {
        const char* home = dwarf_decl_file(&function);
        // At the edge of an inlined call, the line table may already be in the caller.
        if (is_users_file(where.file) && (home == nullptr || is_users_file(home))) {
            return {{shown_path(where.file), where.line}, function_name(function), place.api_call};
        }
        place.api_call = home != nullptr && is_api_file(home) ? function_name(function) : "";
        where = call_of(unit, function);
    }
    return place;
}

}  // namespace stripesim
