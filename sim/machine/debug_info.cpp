#include "sim/machine/debug_info.hpp"

#include <dwarf.h>

#include <algorithm>

#include "sim/machine/source_paths.hpp"

namespace stripesim {
namespace {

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
      dwarf_(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr), dwarf_end) {
    // The kernel is the first unit. The others are the libraries'.
    Dwarf_CU* first = nullptr;
    Dwarf_Die unit;
    if (dwarf_get_units(dwarf_.get(), nullptr, &first, nullptr, nullptr, &unit, nullptr) != 0) return;
    add_functions(unit_.emplace(unit));
}

void DebugInfo::add_functions(Dwarf_Die& parent) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        Function function{child, {}, functions_.size()};
        // A lambda that is not inlined lies within its function's entry, but outside its code.
        add_functions(child);
        if (dwarf_tag(&child) != DW_TAG_subprogram && dwarf_tag(&child) != DW_TAG_inlined_subroutine)
            continue;
        Dwarf_Addr base = 0;
        std::pair<Dwarf_Addr, Dwarf_Addr> range;
        for (std::ptrdiff_t next = 0;
             (next = dwarf_ranges(&child, next, &base, &range.first, &range.second)) > 0;)
            function.code.push_back(range);
        functions_.push_back(std::move(function));
    }
}

std::vector<Dwarf_Die> DebugInfo::functions_at(std::uint32_t pc) const {
    std::vector<Dwarf_Die> found;
    std::size_t innermost = functions_.size();
    const auto holds = [pc](const auto& range) { return range.first <= pc && pc < range.second; };
    for (std::size_t index = 0; index < functions_.size(); ++index) {
        const Function& function = functions_[index];
        if (function.first_inner > innermost || std::ranges::none_of(function.code, holds)) continue;
        innermost = std::min(innermost, index);
        found.push_back(function.die);
    }
    return found;
}

const CodePlace& DebugInfo::place(std::uint32_t pc) {
    const auto known = places_.find(pc);
    return known != places_.end() ? known->second : places_[pc] = search(pc);
}

CodePlace DebugInfo::search(std::uint32_t pc) const {
    if (!unit_) return {};
    Dwarf_Die unit = *unit_;
    CodePlace place;
    SourceLocation where = line_of(unit, pc);
    for (Dwarf_Die& function : functions_at(pc)) {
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
