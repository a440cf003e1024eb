#include "sim/scenario/compile/preprocess.hpp"

#include <functional>
#include <iomanip>
#include <sstream>

#include "sim/machine/source_paths.hpp"
#include "sim/scenario/compile/header_search.hpp"
#include "sim/scenario/compile/include_paths.hpp"
#include "sim/scenario/compile/run_compiler.hpp"
#include "sim/support/files.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view end_of_search_list = "End of search list.\n";

void write_generated_headers(const GeneratedHeaders& headers, const fs::path& folder) {
    write_forwarding_headers(folder);
    write_file(folder / "stripesim_settings.hpp", headers.settings);
    write_file(folder / "stripesim_bindings.hpp", headers.bindings);
    write_file(folder / "stripesim_defines.hpp", headers.defines);
    write_file(folder / "stripesim_entry.hpp", headers.entry);
}

Arguments preprocessor_arguments(const Recipe& recipe, const Arguments& libraries) {
    // A relative path, so that the text does not name the temporary folder.
    const fs::path generated = generated_folder_name;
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
    append(arguments,
           {"-w", "-fno-working-directory", "-Wp,-v", "-E", kernels_folder() / "runtime/main.cpp"});
    return arguments;
}

/// A line such as `# 1 "FILE" 1` marks the start of each included file.
std::set<fs::path> files_entered(const std::string& text) {
    std::set<fs::path> files;
    constexpr std::string_view marker = "\n# 1 \"";
    for (std::size_t at = text.find(marker); at != std::string::npos; at = text.find(marker, at + 1)) {
        const std::size_t quote = at + marker.size() - 1;
        std::istringstream line(text.substr(quote, text.find('\n', quote) - quote));
        std::string file;
        int flag = 0;
        if (line >> std::quoted(file) >> flag && flag == 1) files.insert(file);
    }
    return files;
}

/// The folders that `-v` lists, with those that it says it leaves out.
std::vector<fs::path> search_folders(const std::string& listing) {
    std::vector<fs::path> folders;
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(" /")) folders.emplace_back(line.substr(1));
        const std::size_t quote = line.find("\"/");
        if (line.starts_with("ignoring ") && quote != std::string::npos)
            folders.emplace_back(line.substr(quote + 1, line.size() - quote - 2));
    }
    return folders;
}

/// The files, and every place where a new file might be found instead of one of them, or as well.
std::optional<std::set<fs::path>> deciding_paths(const std::set<fs::path>& files, const fs::path& work_folder,
                                                 const std::vector<fs::path>& folders) try {
    std::set<fs::path> paths = files;
    for (const fs::path& file : files) {
        auto sought = paths_sought(read_file(work_folder / file), file.parent_path(), folders);
        if (!sought) return std::nullopt;
        paths.merge(*sought);
    }
    std::erase_if(paths, std::mem_fn(&fs::path::is_relative));
    return paths;
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

Preprocessed preprocess(const Recipe& recipe, const Arguments& libraries) {
    const TempFolder folder;
    write_generated_headers(recipe.headers, folder / generated_folder_name);
    const auto started = std::chrono::system_clock::now();
    ProcessResult ran = run_compiler(recipe, preprocessor_arguments(recipe, libraries), folder.path());

    Preprocessed result;
    result.text = std::move(ran.out);
    result.files = files_entered(result.text);
    result.files.insert({recipe.source, kernels_folder() / "runtime/main.cpp"});
    const std::size_t list_end = ran.err.find(end_of_search_list);
    const bool listed = list_end != std::string::npos;
    if (ran.status != 0) {
        result.failure = ran.err.substr(listed ? list_end + end_of_search_list.size() : 0);
    } else if (listed) {
        const auto folders = search_folders(ran.err.substr(0, list_end));
        if (const auto paths = deciding_paths(result.files, folder.path(), folders))
            result.stamps = stamps_since(*paths, started);
    }
    std::erase_if(result.files, std::mem_fn(&fs::path::is_relative));
    return result;
}

}  // namespace stripesim
