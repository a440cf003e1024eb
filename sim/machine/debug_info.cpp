#include "sim/machine/debug_info.hpp"

#include <dwarf.h>
#include <gelf.h>

#include <algorithm>
#include <boost/range/irange.hpp>
#include <filesystem>
#include <iterator>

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

struct DwarfLine {
    const char* file = nullptr;
    int number = 0;
};

/// Its two lowest bits are those that RISC-V keeps for compressed instructions, which these cores lack.
bool is_for_coprocessor(Elf* elf, const std::string& bytes, std::uint32_t pc) {
    GElf_Phdr segment;
    for (int index = 0; gelf_getphdr(elf, index, &segment) != nullptr; ++index) {
        if (segment.p_type == PT_LOAD && pc - segment.p_vaddr < segment.p_filesz)
            return (bytes.at(segment.p_offset + pc - segment.p_vaddr) & 3) != 3;
    }
    return false;
}

Dwarf_Line* first_row_after(Dwarf_Die& unit, std::uint32_t pc) {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    dwarf_getsrclines(&unit, &rows, &count);
    const auto indices = boost::irange(count);
    const auto after = std::partition_point(indices.begin(), indices.end(), [&](std::size_t index) {
        Dwarf_Addr address = 0;
        dwarf_lineaddr(dwarf_onesrcline(rows, index), &address);
        return address <= pc;
    });
    return after != indices.end() ? dwarf_onesrcline(rows, *after) : nullptr;
}

DwarfLine line_in(Dwarf_Line* line) {
    int number = 0;
    dwarf_lineno(line, &number);
    return {dwarf_linesrc(line, nullptr, nullptr), number};
}

DwarfLine call_of(Dwarf_Die& unit, Dwarf_Die& function) {
    Dwarf_Files* files = nullptr;
    if (dwarf_tag(&function) != DW_TAG_inlined_subroutine || dwarf_getsrcfiles(&unit, &files, nullptr) != 0)
        return {};
    return {dwarf_filesrc(files, number_in(function, DW_AT_call_file), nullptr, nullptr),
            static_cast<int>(number_in(function, DW_AT_call_line))};
}

std::filesystem::path compiled_in(Dwarf_Die& unit) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    return folder != nullptr ? folder : "";
}

}  // namespace

DebugInfo::DebugInfo(std::string elf, BinaryKind kind)
    : bytes_(std::move(elf)),
      kind_(kind),
      elf_(open_elf(bytes_)),
      dwarf_(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr), dwarf_end) {
    Dwarf_CU* at = nullptr;
    Dwarf_Die unit;
    while (dwarf_get_units(dwarf_.get(), at, &at, nullptr, nullptr, &unit, nullptr) == 0) {
        if (!first_unit_) first_unit_ = unit;
        std::vector<Function> in_no_function;
        add_functions(unit, in_no_function);
        // A scenario's kernel is the first unit, and the others are the libraries'. tt-metal's is spread over
        // several by link-time optimisation.
        if (kind == BinaryKind::scenario_kernel) break;
    }
}

void DebugInfo::add_functions(Dwarf_Die& parent, std::vector<Function>& inlined) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine) {
            add_functions(child, inlined);
            continue;
        }
        Function function{child};
        add_functions(child, function.inlined);
        Dwarf_Addr base = 0;
        std::pair<Dwarf_Addr, Dwarf_Addr> range;
        for (std::ptrdiff_t next = 0;
             (next = dwarf_ranges(&child, next, &base, &range.first, &range.second)) > 0;)
            function.code.push_back(range);
        if (function.code.empty()) {
            std::ranges::move(function.inlined, std::back_inserter(inlined));
        } else {
            // A lambda that is not inlined lies within its function's entry, but outside its code.
            (tag == DW_TAG_subprogram ? functions_ : inlined).push_back(std::move(function));
        }
    }
}

std::vector<DebugInfo::Function*> DebugInfo::functions_at(std::uint32_t pc) {
    const auto holds = [pc](const Function& function) {
        return std::ranges::any_of(
            function.code, [pc](const auto& range) { return range.first <= pc && pc < range.second; });
    };
    std::vector<Function*> found;
    for (std::vector<Function>* level = &functions_;;) {
        const auto function = std::ranges::find_if(*level, holds);
        if (function == level->end()) return found;
        found.insert(found.begin(), &*function);
        level = &function->inlined;
    }
}

const DebugInfo::File& DebugInfo::file_named(const char* name) {
    const auto [known, is_new] = files_.try_emplace(name);
    File& file = known->second;
    if (!is_new || name == nullptr) return file;
    if (kind_ == BinaryKind::scenario_kernel)
        return file = {shown_path(name), is_users_file(name), is_api_file(name)};
    const std::string path = (compiled_in(first_unit_.value()) / name).lexically_normal();
    const bool users = kind_ == BinaryKind::tt_metal_firmware
                           ? is_firmware_file(path)
                           : is_users_file(path) && !is_tt_metal_file(path);
    return file = {shown_path(path), users, !users && is_tt_metal_file(path)};
}

const CodePlace& DebugInfo::place(std::uint32_t pc) {
    const auto known = places_.find(pc);
    return known != places_.end() ? known->second : places_[pc] = search(pc);
}

void DebugInfo::describe(Dwarf_Die& unit, Function& function) {
    const char* home = dwarf_decl_file(&function.die);
    const DwarfLine call = call_of(unit, function.die);
    function.name = function_name(function.die);
    function.may_be_users = home == nullptr || file_named(home).users;
    function.is_api = file_named(home).api;
    function.call = {&file_named(call.file), call.number};
}

CodePlace DebugInfo::search(std::uint32_t pc) {
    const std::vector<Function*> functions = functions_at(pc);
    Dwarf_Die unit;
    if (functions.empty() || dwarf_diecu(&functions[0]->die, &unit, nullptr, nullptr) == nullptr) return {};
    // The assembler takes a coprocessor's instruction for data, and so writes its line one instruction late.
    const DwarfLine own = line_in(is_for_coprocessor(elf_.get(), bytes_, pc) ? first_row_after(unit, pc)
                                                                             : dwarf_getsrc_die(&unit, pc));
    Line line{&file_named(own.file), own.number};
    std::string_view api_call;
    for (Function* function : functions) {
        if (function->call.file == nullptr) describe(unit, *function);
        // At the edge of an inlined call, the line table may already be in the caller.
        if (line.file->users && function->may_be_users)
            return {{line.file->shown, line.number}, function->name, std::string(api_call)};
        api_call = function->is_api ? std::string_view(function->name) : "";
        line = function->call;
    }
    return {{}, {}, std::string(api_call)};
}

}  // namespace stripesim
