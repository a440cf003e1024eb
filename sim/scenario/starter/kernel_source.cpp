#include "sim/scenario/starter/kernel_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/machine/source_paths.hpp"
#include "sim/scenario/compile/include_paths.hpp"
#include "sim/scenario/starter/branches.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_file_bytes = 1 << 20;

std::set<std::string> read_api_words() {
    std::set<std::string> words;
    for (const char* folder : {"api", "abi"}) {
        for (const fs::path& file : files_under(kernels_folder() / folder, ".hpp")) {
            const Tokens tokens = tokenize(read_file(file));
            words.insert(tokens.begin(), tokens.end());
        }
    }
    return words;
}

bool is_file_in(const fs::path& folder, const std::string& header) {
    std::error_code unreadable;
    return fs::is_regular_file(folder / header, unreadable);
}

/// As `<cstdint>`, `<stdint.h>` and `<sys/types.h>` do.
bool looks_standard(const std::string& header) {
    return !header.ends_with(".hpp") && (header.find('/') == std::string::npos || header.starts_with("sys/"));
}

class IncludeWalk {
public:
    IncludeWalk(const fs::path& kernel, const BuildOptions& options) : kernel_folder_(kernel.parent_path()) {
        source_.library_words = api_words();
        source_.include_paths = options.include_paths;
        for (const auto& [name, value] : options.defines)
            read_line(tokenize(fmt::format("#define {} {}", name, value)), kernel, false);
        read(kernel, false);
    }

    KernelSource source() && { return std::move(source_); }

private:
    static const std::set<std::string>& api_words() {
        static const std::set<std::string> words = read_api_words();
        return words;
    }

    void read(const fs::path& file, bool is_library) {
        if (!seen_.insert(fs::weakly_canonical(file)).second) return;
        for (const Tokens& line : tokenize_lines(read_file(file, most_file_bytes)))
            read_line(line, file, is_library);
    }

    void read_line(const Tokens& line, const fs::path& file, bool is_library) {
        if (line[0] == "#") {
            const auto unset = branches_.follow(TokenSpan(line).subspan(1));
            if (!is_library) source_.unset_macros.insert(unset.begin(), unset.end());
        }
        if (branches_.active() == 0) return;
        if (line[0] != "#" || (line.size() > 2 && line[1] == "define")) {
            if (is_library) return source_.library_words.insert(line.begin(), line.end());
            source_.tokens.insert(source_.tokens.end(), line.begin(), line.end());
        } else if (line.size() > 2 && line[1] == "include") {
            follow(fmt::to_string(fmt::join(line.begin() + 2, line.end(), "")), file.parent_path(),
                   is_library);
        } else if (line.size() > 1 && line[1] == "error" && branches_.active() == 1) {
            const auto wanted = branches_.deciding();
            if (source_.demanded_macro.empty() && !wanted.empty()) source_.demanded_macro = wanted.front();
        }
    }

    /// Looks in the compiler's order.
    void follow(const std::string& written, const fs::path& folder, bool is_library) {
        const bool quoted = written.starts_with('"');
        if (!quoted && !written.starts_with('<')) return;
        const std::string header = written.substr(1, written.size() - 2);
        if (quoted && is_file_in(folder, header)) return read(folder / header, is_library);
        const auto forwards = [&](const ForwardingHeader& ours) {
            return ("/" + header).ends_with("/" + ours.path);
        };
        if (std::ranges::any_of(forwarded_, forwards)) return;
        const auto holds = [&](const fs::path& root) { return is_file_in(root, header); };
        if (const auto root = std::ranges::find_if(source_.include_paths, holds);
            root != source_.include_paths.end())
            return read(*root / header, true);
        if (holds(kernel_folder_)) return read(kernel_folder_ / header, is_library);
        if (const auto root = fs::path(header).has_extension() ? root_above(folder, header) : std::nullopt) {
            source_.include_paths.push_back(*root);
            read(*root / header, true);
        } else if (quoted || !looks_standard(header)) {
            source_.missing_headers.insert(header);
        }
    }

    /// In a tt-metal checkout, ttnn and ttnn/cpp are roots too.
    static std::optional<fs::path> root_above(fs::path folder, const std::string& header) {
        for (; folder.has_relative_path(); folder = folder.parent_path()) {
            for (const fs::path& root : {folder, folder / "ttnn", folder / "ttnn/cpp"}) {
                if (is_file_in(root, header)) return root;
            }
        }
        return std::nullopt;
    }

    fs::path kernel_folder_;
    KernelSource source_;
    Branches branches_{api_words()};
    std::vector<ForwardingHeader> forwarded_ = forwarding_headers();
    std::set<fs::path> seen_;
};

}  // namespace

KernelSource read_kernel_source(const fs::path& file, const BuildOptions& options) {
    return IncludeWalk(fs::absolute(file).lexically_normal(), options).source();
}

}  // namespace stripesim
