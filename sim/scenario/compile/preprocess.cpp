#include "sim/scenario/compile/preprocess.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <functional>
#include <iomanip>
#include <regex>
#include <sstream>

#include "sim/machine/source_paths.hpp"
#include "sim/scenario/compile/include_paths.hpp"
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

/// Longer lines are not given to `std::regex`, which recurses.
constexpr std::size_t longest_directive = 2000;

std::vector<std::string_view> lines_with(std::string_view word, std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at)) {
        const std::size_t start = text.find_last_of("\r\n", at) + 1;
        at = std::min(text.find_first_of("\r\n", at), text.size());
        lines.push_back(text.substr(start, at - start));
    }
    return lines;
}

/// Every path at which the `#include` and `__has_include` in a file's text may look, whether or not they are
/// reached. Nothing if that cannot be told from the text, as when a macro gives a header's name.
std::optional<std::set<fs::path>> paths_sought(std::string text, const fs::path& own_folder,
                                               const std::vector<fs::path>& search_folders) {
    static const std::regex search(
        R"((?:#\s*(?:/\*.*\*/\s*)?|__has_)include(_next)?\b[\s(]*("[^"]+"|<[^>]+>)?)");
    // A comment, or a test of whether the compiler has `__has_include`.
    static const std::regex before_mere_mention(
        R"(^\s*\*(?!.*\*/)|//|/\*(?!.*\*/)|(defined?|ifn?def)[\s(]*$)");
    // Where a macro is used decides its arguments, and the folder in which a quoted name is sought first.
    static const std::regex any_macro(R"(#\s*define\b)");
    static const std::regex macro_with_arguments(R"(#\s*define\s+\w+\()");

    boost::erase_all(text, "\\\n");
    boost::erase_all(text, "\\\r\n");
    boost::erase_all(text, "\\\r");
    std::set<fs::path> paths;
    for (const std::string_view line : lines_with("include", text)) {
        if (line.size() > longest_directive) return std::nullopt;
        for (std::cregex_iterator use(line.begin(), line.end(), search), end; use != end; ++use) {
            const auto follows = [&](const std::regex& words) {
                return std::regex_search(line.begin(), (*use)[0].first, words);
            };
            const std::string header = use->str(2);
            if (header.empty() && follows(before_mere_mention)) continue;
            const bool quoted = header.starts_with('"');
            if (header.empty() || follows(quoted ? any_macro : macro_with_arguments)) return std::nullopt;

            const std::string name = header.substr(1, header.size() - 2);
            if (quoted) {
                paths.insert(own_folder / name);
                std::error_code absent;
                if (!(*use)[1].matched && fs::is_regular_file(own_folder / name, absent)) continue;
            }
            for (const auto& folder : search_folders) paths.insert(folder / name);
        }
    }
    return paths;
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
