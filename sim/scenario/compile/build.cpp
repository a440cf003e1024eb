#include "sim/scenario/compile/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "sim/scenario/compile/compiler_output.hpp"
#include "sim/scenario/compile/diagnostics.hpp"
#include "sim/scenario/compile/unroll.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {
namespace {

/// A flag for errors that tt-metal's build would not give, or nothing.
std::string remedy_for(const std::string& output) {
    // Tenstorrent's compiler lets some of C++20 into its C++17.
    if (output.find("'-std=c++20'") != std::string::npos) return "-std=gnu++20";
    for (const CompilerError& error : parse_compiler_output(output)) {
        for (const Remark& note : error.notes) {
            const bool clashes = note.text.starts_with("previous de") &&
                                 note.where.file.find("/api/objects/") != std::string::npos;
            if (clashes) return "-DSTRIPESIM_WITHOUT_OBJECTS";
        }
    }
    return "";
}

/// GCC puts `# LINE "PATH" 1` before each asm statement without escaping the path, so that a quote in a
/// folder's name would end it, and the rest be assembled.
std::string with_escaped_paths(std::string assembly) {
    for (std::size_t at = 0; (at = assembly.find("\n# ", at)) != std::string::npos; ++at) {
        const std::size_t quote = assembly.find_first_not_of("0123456789 ", at + 2);
        if (quote == std::string::npos || assembly.compare(quote, 2, "\"/") != 0) continue;
        const std::size_t end = assembly.find("\" 1\n", quote + 1);
        if (end == std::string::npos) break;
        std::string escaped;
        for (const char letter : assembly.substr(quote + 1, end - quote - 1))
            escaped += letter == '"' || letter == '\\' || letter == '\n'
                           ? fmt::format("\\{:03o}", int{letter})
                           : std::string{letter};
        assembly.replace(quote + 1, end - quote - 1, escaped);
    }
    return assembly;
}

ProcessResult compile_text(const Recipe& recipe, Arguments arguments, const std::string& text,
                           const Arguments& goal, const TempFolder& folder, const char* file = "kernel.ii") {
    folder.write(file, text);
    // For the assembler's `.incbin`.
    for (const auto& path : recipe.include_paths) append(arguments, {"-I", path});
    append(arguments, {"-I", recipe.source.parent_path()});
    append(arguments, recipe.compile_flags);
    append(arguments, goal);
    append(arguments, {file});
    return run_compiler(recipe, arguments, folder.path());
}

ProcessResult compile_object(const Recipe& recipe, const Arguments& libraries, std::string text,
                             const TempFolder& folder) {
    if (has_computed_unroll(text)) {
        const auto probe = [&](const char* warnings) {
            return compile_text(recipe, libraries, unroll_probe(text), {"-fsyntax-only", warnings}, folder);
        };
        // `-w` lets narrowing pass too. After an error it keeps the warnings' notes out of the message.
        const ProcessResult probed = probe("-Wno-narrowing");
        if (probed.status != 0) {
            if (auto quiet = probe("-w"); quiet.status != 0) return quiet;
        }
        text = with_literal_unrolls(std::move(text), probed.err);
    }
    if (auto compiled = compile_text(recipe, libraries, text, {"-w", "-S", "-o", "raw.s"}, folder);
        compiled.status != 0)
        return compiled;
    return compile_text(recipe, libraries, with_escaped_paths(read_file(folder / "raw.s")),
                        {"-w", "-c", "-o", "kernel.o"}, folder, "kernel.s");
}

BuiltKernel link_object(const Recipe& recipe, Arguments arguments, const TempFolder& folder) {
    folder.write("link.ld", recipe.link_script);
    append(arguments, recipe.link_flags);
    append(arguments,
           {"-T", "link.ld", "-Wl,--trace", "kernel.o", "-lm", "-lc", "-lgcc", "-o", "kernel.elf"});
    const auto result = run_compiler(recipe, arguments, folder.path());
    if (result.status != 0) throw explain_failure(result.err, recipe);

    BuiltKernel build{read_file(folder / "kernel.elf"), {}};
    std::istringstream linked(result.out);
    for (std::string file; std::getline(linked, file);) {
        if (file.starts_with('/')) build.libraries[file] = installed_stamp(file);
    }
    return build;
}

}  // namespace

BuiltKernel build_kernel(const Recipe& recipe, const Arguments& libraries, const std::string& text) {
    const TempFolder folder;
    const ProcessResult compiled = compile_object(recipe, libraries, text, folder);
    if (compiled.status == 0) return link_object(recipe, libraries, folder);
    const std::string remedy = remedy_for(compiled.err);
    if (remedy.empty() || std::ranges::count(recipe.compile_flags, remedy) > 0)
        throw explain_failure(compiled.err, recipe);
    return {remedy, {}};
}

}  // namespace stripesim
