#include "sim/starter/kernel_source.hpp"

#include <algorithm>
#include <optional>

#include "sim/compile/include_paths.hpp"
#include "sim/compile/source_paths.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_file_bytes = 1 << 20;

class IncludeWalk {
public:
    explicit IncludeWalk(KernelSource& source) : source_(source) {}

    void read(const fs::path& file, bool is_library) {
        if (!seen_.insert(fs::weakly_canonical(file)).second) return;
        const Tokens tokens = tokenize(read_file(file, most_file_bytes));
        for (std::size_t at = 2; at < tokens.size(); ++at) {
            if (tokens[at - 2] != "#" || tokens[at - 1] != "include" || !tokens[at].starts_with('"'))
                continue;
            follow(tokens[at].substr(1, tokens[at].size() - 2), file.parent_path(), is_library);
        }
        if (is_library) {
            source_.library_words.insert(tokens.begin(), tokens.end());
        } else {
            source_.tokens.insert(source_.tokens.end(), tokens.begin(), tokens.end());
        }
    }

private:
    void follow(const std::string& header, const fs::path& folder, bool is_library) {
        if (fs::is_regular_file(folder / header)) return read(folder / header, is_library);
        const auto forwards = [&](const ForwardingHeader& ours) { return header.ends_with(ours.path); };
        if (std::ranges::any_of(forwarded_, forwards)) return;
        if (const auto root = root_above(folder, header)) {
            source_.include_paths.insert(*root);
            read(*root / header, true);
        } else {
            source_.missing_headers.insert(header);
        }
    }

    /// In a tt-metal checkout, ttnn and ttnn/cpp are roots too.
    static std::optional<fs::path> root_above(fs::path folder, const std::string& header) {
        for (; folder.has_relative_path(); folder = folder.parent_path()) {
            for (const fs::path& root : {folder, folder / "ttnn", folder / "ttnn/cpp"}) {
                std::error_code unreadable;
                if (fs::is_regular_file(root / header, unreadable)) return root;
            }
        }
        return std::nullopt;
    }

    KernelSource& source_;
    std::vector<ForwardingHeader> forwarded_ = forwarding_headers();
    std::set<fs::path> seen_;
};

}  // namespace

KernelSource read_kernel_source(const fs::path& file) {
    KernelSource source;
    IncludeWalk walk(source);
    walk.read(kernels_folder() / "api/api.hpp", true);
    walk.read(kernels_folder() / "api/debug/print_pages.hpp", true);
    walk.read(fs::absolute(file).lexically_normal(), false);
    return source;
}

}  // namespace stripesim
