#include "sim/compile/build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/compile/compiler_output.hpp"
#include "sim/compile/diagnostics.hpp"
#include "sim/compile/include_paths.hpp"
#include "sim/compile/source_paths.hpp"
#include "sim/support/files.hpp"
#include "sim/support/process.hpp"
#include "sim/support/temp_folder.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t compiler_memory_bytes = std::uint64_t{2} << 30;

void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

ProcessResult run_compiler(const Recipe& recipe, const Arguments& arguments, const fs::path& folder) {
    const auto limit = compile_time_limit();
    auto result = run_process({.program = recipe.compiler,
                               .arguments = arguments,
                               .folder = folder,
                               .environment = {{"LC_ALL", "C"}, {"TMPDIR", folder}},
                               .time_limit = limit,
                               .memory_limit_bytes = compiler_memory_bytes});
    if (!result.timed_out) return result;
    throw InputError(
        {shown_path(recipe.source)},
        fmt::format("compiling took longer than the limit of {} s (STRIPESIM_COMPILE_SECONDS sets it)",
                    limit.count()));
}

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

void compile_object(const Recipe& recipe, const Arguments& libraries, const fs::path& folder) {
    const fs::path generated = folder / generated_folder_name;
    write_forwarding_headers(generated);
    write_file(generated / "stripesim_settings.hpp", recipe.headers.settings);
    write_file(generated / "stripesim_bindings.hpp", recipe.headers.bindings);
    write_file(generated / "stripesim_defines.hpp", recipe.headers.defines);
    write_file(generated / "stripesim_entry.hpp", recipe.headers.entry);

    // Ours come first, so that a tt-metal checkout among the user's paths gives only its helpers.
    Arguments arguments{"-I", generated};
    for (const auto& path : recipe.include_paths) append(arguments, {"-I", path});
    append(arguments, {"-I", recipe.source.parent_path(), "-idirafter", kernels_folder()});
    append(arguments, libraries);
    append(arguments, recipe.compile_flags);
    append(arguments,
           {"-include", generated / "stripesim_settings.hpp", "-include",
            kernels_folder() / "runtime/start.hpp", "-include", generated / "stripesim_defines.hpp",
            "-include", recipe.source, "-include", generated / "stripesim_entry.hpp"});
    append(arguments, {"-w", "-fmax-errors=8", "-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"});
    append(arguments, {"-pipe", "-MD", "-c", kernels_folder() / "runtime/main.cpp", "-o", "kernel.o"});

    auto result = run_compiler(recipe, arguments, folder);
    while (result.status != 0) {
        const std::string remedy = remedy_for(result.err);
        if (remedy.empty() || std::ranges::count(arguments, remedy) > 0)
            throw explain_failure(result.err, recipe.source);
        arguments.push_back(remedy);
        result = run_compiler(recipe, arguments, folder);
    }
}

void link_object(const Recipe& recipe, Arguments arguments, const fs::path& folder) {
    append(arguments, recipe.link_flags);
    append(arguments, {"kernel.o", "-lm", "-lc", "-lgcc", "-o", "kernel.elf"});
    const auto result = run_compiler(recipe, arguments, folder);
    if (result.status != 0) throw explain_failure(result.err, recipe.source);
}

/// The files that a rule in make's syntax depends on.
std::vector<std::string> prerequisites(std::string_view rule) {
    std::vector<std::string> files(1);
    for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
        const std::string_view pair = rule.substr(at, 2);
        if (pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "\\:" || pair == "$$") {
            files.back() += rule[++at];
        } else if (pair == "\\\n" || rule[at] == ' ' || rule[at] == '\n') {
            files.emplace_back();
        } else {
            files.back() += rule[at];
        }
    }
    std::erase(files, "");
    return files;
}

/// Also where a new header of the same name would be found in place of one that was read.
std::set<fs::path> inputs_of(const Recipe& recipe, const std::vector<std::string>& files) {
    std::set<fs::path> inputs{include_paths_table(), kernels_folder() / "runtime/link.ld"};
    std::set<fs::path> searched(recipe.include_paths.begin(), recipe.include_paths.end());
    for (const fs::path file : files) {
        if (is_users_file(file.native())) searched.insert(file.parent_path());
    }
    for (const fs::path file : files) {
        if (is_api_file(file.native())) inputs.insert(file);
        if (!is_users_file(file.native())) continue;
        inputs.insert(file);
        for (const fs::path& root : recipe.include_paths) {
            if (!file.native().starts_with(root.native())) continue;
            for (const fs::path& folder : searched) inputs.insert(folder / file.lexically_relative(root));
        }
    }
    return inputs;
}

}  // namespace

Build build_kernel(const Recipe& recipe) {
    const auto started = fs::file_time_type::clock::now();
    const TempFolder folder;
    const Arguments libraries = library_arguments(recipe.compiler);
    compile_object(recipe, libraries, folder.path());
    link_object(recipe, libraries, folder.path());
    return {read_file(folder / "kernel.elf"),
            inputs_of(recipe, prerequisites(read_file(folder / "kernel.d"))), started};
}

}  // namespace stripesim
