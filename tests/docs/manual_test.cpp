// Keeps the manual true. On each page, in a scratch folder that has `scenarios/` and `kernels/`:
// - a block opened with a title, such as ```toml title=copy.toml, is saved under that name, and is run if it
//   is a scenario; any other TOML block must parse;
// - each line of an `sh` block that calls stripesim is run, and must exit 0 unless it ends in `# exits N`.
//   Of one that ends in `# slow` or `# needs ...`, only the options and the shipped paths are checked.
#include <set>
#include <sstream>

#include "sim/support/data_folder.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

namespace fs = std::filesystem;

struct CodeBlock {
    std::string language;
    std::string title;
    std::string text;
};

struct ManualPage {
    std::string prose;
    std::vector<CodeBlock> blocks;
};

std::vector<fs::path> manual_pages() {
    auto pages = files_under(data_folder() / "docs", ".md");
    for (const auto& entry : fs::directory_iterator(data_folder())) {
        if (has_extension(entry.path(), ".md")) pages.push_back(entry.path());
    }
    return pages;
}

std::string after(const std::string& text, const std::string& mark) {
    const std::size_t at = text.find(mark);
    return at == std::string::npos ? "" : text.substr(at + mark.size());
}

ManualPage read_page(const fs::path& file) {
    ManualPage page;
    std::istringstream lines(read_file(file));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("```")) {
            page.prose += line + '\n';
            continue;
        }
        CodeBlock block{line.substr(3, line.find(' ') - 3), after(line, " title="), ""};
        while (std::getline(lines, line) && !line.starts_with("```")) {
            block.text += line.ends_with('\\') && block.language == "sh" ? line.substr(0, line.size() - 1)
                                                                         : line + '\n';
        }
        page.blocks.push_back(block);
    }
    return page;
}

void check_without_running(const std::string& line) {
    std::istringstream words(after(line.substr(0, line.find(" #")), "stripesim "));
    std::string word;
    words >> word;
    const ProcessResult help = run_stripesim({word, "--help"});
    CHECK_THAT(help.out, ContainsSubstring("Usage: stripesim " + word));
    while (words >> word) {
        if (word.starts_with("--")) CHECK_THAT(help.out, ContainsSubstring(word + " "));
        if (word.starts_with("scenarios/") && word.find('*') == std::string::npos)
            CHECK(fs::exists(data_folder() / word));
    }
}

void check_command(const std::string& line, const TempFolder& folder) {
    INFO(line);
    const std::string remark = after(line, " # ");
    const std::string command = line.substr(0, line.find_last_not_of(' ', line.find(" # ")) + 1);
    const bool lacks_parallel = line.starts_with("parallel") && !find_program("parallel");
    if (remark.starts_with("slow") || remark.starts_with("needs") || command.ends_with("stripesim check") ||
        lacks_parallel) {
        return check_without_running(line);
    }
    const ProcessResult ran =
        run_process({.program = "/bin/bash",
                     .arguments = {"-o", "pipefail", "-c", "PATH=\"$PWD/build:$PATH\"; " + line},
                     .folder = folder.path()});
    INFO(ran.err);
    CHECK(ran.status == (remark.starts_with("exits ") ? std::stoi(after(remark, "exits ")) : 0));
}

void check_page(const ManualPage& page) {
    const TempFolder folder;
    for (const char* shipped : {"scenarios", "kernels"})
        fs::create_directory_symlink(data_folder() / shipped, folder / shipped);
    fs::create_directory(folder / "build");
    fs::create_symlink(program(), folder / "build/stripesim");

    std::set<std::string> unused_scenarios;
    for (const CodeBlock& block : page.blocks) {
        const fs::path file = folder.write(block.title.empty() ? "untitled" : block.title, block.text);
        if (block.language == "toml") {
            INFO(block.text);
            CHECK_NOTHROW(read_toml_file(file));
            if (!block.title.empty() && block.text.find("[chip]") != std::string::npos)
                unused_scenarios.insert(block.title);
        }
        std::istringstream lines(block.language == "sh" ? block.text : "");
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("stripesim ") && !line.starts_with("build/stripesim ") &&
                !line.starts_with("parallel "))
                continue;
            check_command(line, folder);
            std::erase_if(unused_scenarios,
                          [&](const std::string& name) { return line.find(name) != std::string::npos; });
        }
    }
    for (const std::string& name : unused_scenarios) check_command("stripesim run " + name, folder);
}

}  // namespace

TEST_CASE("the commands and scenarios in the manual work", "[docs][suite]") {
    for (const fs::path& file : manual_pages()) {
        DYNAMIC_SECTION(file.lexically_relative(data_folder()).string()) { check_page(read_page(file)); }
    }
}

TEST_CASE("every link in the manual leads to a file", "[docs]") {
    for (const fs::path& file : manual_pages()) {
        for (std::string rest = read_page(file).prose; !(rest = after(rest, "](")).empty();) {
            const std::string target = rest.substr(0, rest.find_first_of("#)"));
            CAPTURE(file, target);
            if (!target.starts_with("http")) CHECK(fs::exists(file.parent_path() / target));
        }
    }
}

}  // namespace stripesim::test
