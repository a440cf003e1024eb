#include "sim/scenario/compile/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "sim/machine/source_paths.hpp"
#include "sim/scenario/compile/compiler_output.hpp"
#include "sim/scenario/compile/unsupported.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_errors = 3;
constexpr std::size_t most_notes = 3;
constexpr std::size_t most_characters = 400;

bool mentions(std::string_view text, std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
}

std::string shortened(const std::string& text) {
    return text.size() <= most_characters ? text : text.substr(0, most_characters) + "...";
}

SourceLocation shown(const SourceLocation& where) { return {shown_path(where.file), where.line}; }

/// The innermost line of the user's that has a part in the error.
SourceLocation users_line(const CompilerError& error, const std::filesystem::path& source) {
    std::vector<SourceLocation> places{error.error.where};
    places.insert(places.end(), error.callers.begin(), error.callers.end());
    places.insert(places.end(), error.includers.begin(), error.includers.end());
    for (const Remark& note : error.notes) places.push_back(note.where);
    for (const SourceLocation& place : places) {
        if (is_users_file(place.file)) return place;
    }
    return {source};
}

std::string source_excerpt(const SourceLocation& where) {
    std::ifstream file(where.file);
    std::string text;
    for (int line = 0; line < where.line; ++line) {
        if (!std::getline(file, text)) return "";
    }
    if (text.ends_with('\r')) text.pop_back();
    return text.empty() ? "" : fmt::format("\n{:5} | {}", where.line, shortened(text));
}

std::optional<std::string> missing_header(const std::string& text) {
    const std::size_t end = text.find(": No such file");
    return end == std::string::npos ? std::nullopt : std::optional(text.substr(0, end));
}

std::optional<std::string> undeclared_name(const std::string& text) {
    const bool undeclared = mentions(text, "not declared") || mentions(text, "not been declared") ||
                            mentions(text, "does not name a type") || mentions(text, "is not a member of");
    if (!undeclared || !text.starts_with('\'')) return std::nullopt;
    return text.substr(1, text.find('\'', 1) - 1);
}

/// Where one sentence says it all, the errors that follow from it are only noise.
std::optional<InputError> sole_cause(const CompilerError& error, const Recipe& recipe) {
    const auto because = [](const SourceLocation& where, std::string_view what,
                            std::optional<std::string_view> why) {
        return why ? std::optional(InputError(shown(where), fmt::format("{}: {}", what, *why)))
                   : std::nullopt;
    };
    const SourceLocation where = users_line(error, recipe.source);
    if (const auto header = missing_header(error.error.text)) {
        const auto part = unsupported_header(*header, recipe.is_dataflow);
        // The include paths hold tt-metal, and the kernel went some way into it.
        if (part && !error.includers.empty()) return because(error.includers.back(), *header, part);
        if (part) return because(where, *header, part);
    }
    const auto name = undeclared_name(error.error.text);
    if (name == "kernel_main")
        return InputError({shown_path(recipe.source)}, "the kernel does not define `void kernel_main()`");
    return name ? because(where, *name, unsupported_name(*name, recipe.is_dataflow)) : std::nullopt;
}

std::string advice(const std::string& text) {
    if (missing_header(text))
        return " (add the folder that it is relative to, to the kernel's include_paths)";
    if (text.starts_with("undefined reference") &&
        (mentions(text, "operator new") || mentions(text, "sbrk") || mentions(text, "__heap_"))) {
        return " (a kernel has no heap: use an array, or a circular buffer as scratch)";
    }
    if (text.starts_with("undefined reference to `stdout")) return " (a kernel has no printf: use DPRINT)";
    const auto name = undeclared_name(text);
    if (name == "get_named_compile_time_arg_val" ||
        mentions(text, "name_is_not_in_named_compile_time_args")) {
        return " (add the name to the kernel's named_compile_time_args)";
    }
    for (const char* space : {"args", "dfb", "sem", "tensor"}) {
        if (name == space || text.ends_with(fmt::format("is not a member of '{}'", space))) {
            return " (the scenario does not bind this name: see docs/kernels.md)";
        }
    }
    const bool is_macro_name = name && name->find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return is_macro_name ? " (if the host defines it, add it to the kernel's defines)" : "";
}

std::string describe(const CompilerError& error, const SourceLocation& where) {
    std::string text = fmt::format("{}: {}{}{}", to_string(shown(where)), shortened(error.error.text),
                                   advice(error.error.text), source_excerpt(where));
    std::size_t notes = 0;
    for (const Remark& note : error.notes) {
        if (note.where == where && !mentions(note.text, "candidate expects")) continue;
        if (notes++ == most_notes) break;
        text += fmt::format("\n  {}: {}", to_string(shown(note.where)), shortened(note.text));
    }
    return text;
}

}  // namespace

InputError explain_failure(std::string_view compiler_output, const Recipe& recipe) {
    const std::filesystem::path& source = recipe.source;
    if (mentions(read_file(source), std::string_view("\0", 1))) {
        return InputError({shown_path(source)}, "this file is UTF-16 or is not text: save it as UTF-8");
    }
    auto errors = parse_compiler_output(compiler_output);
    if (errors.empty()) {
        return InputError({shown_path(source)},
                          "the compiler failed: " + shortened(std::string(compiler_output)));
    }
    for (const CompilerError& error : errors) {
        if (auto cause = sole_cause(error, recipe)) return *cause;
    }
    std::stable_partition(errors.begin(), errors.end(),
                          [&](const CompilerError& error) { return users_line(error, source).line > 0; });
    std::string text;
    std::set<SourceLocation> described;
    for (const CompilerError& error : errors) {
        const SourceLocation where = users_line(error, source);
        const bool follows_on = !described.empty() && where.line == 0;
        if (follows_on || described.size() == most_errors || !described.insert(where).second) continue;
        text += (text.empty() ? "" : "\n") + describe(error, where);
    }
    return InputError(text);
}

}  // namespace stripesim
