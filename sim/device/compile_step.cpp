#include "sim/device/compile_step.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <iterator>
#include <set>
#include <sstream>

#include "sim/support/files.hpp"
#include "sim/support/system/cache.hpp"
#include "sim/support/system/digest.hpp"

namespace stripesim {
namespace {

using StepPaths = std::set<std::filesystem::path>;

/// What debug information calls the folder of a run, which no later run has.
constexpr const char* kernels_alias = "tt-metal-cache";

class CompileStep {
public:
    CompileStep(const std::vector<std::string>& command, const std::filesystem::path& kernels)
        : command_(command),
          kernels_(kernels),
          real_kernels_(std::filesystem::canonical(kernels)),
          compiles_(std::ranges::count(command, "-c") > 0) {
        const auto output = std::ranges::find(command, "-o");
        if (std::distance(output, command.end()) > 1) product_ = output[1];
    }

    ProcessResult run() const;

private:
    bool is_generated(const std::filesystem::path& file) const {
        return std::filesystem::weakly_canonical(file).native().starts_with(real_kernels_.native() + '/');
    }
    StepPaths known_inputs() const;
    std::string entry_name(const StepPaths& inputs) const;
    ProcessResult compile(const std::string& dependency_file) const;
    void keep(const std::string& name, const StepPaths& known, const std::string& dependency_file,
              std::chrono::system_clock::time_point start, const std::string& messages) const;

    const std::vector<std::string>& command_;
    std::filesystem::path kernels_;
    std::filesystem::path real_kernels_;
    bool compiles_;
    std::filesystem::path product_;
};

/// The files that the command names, and for a compile the headers that tt-metal has made for the kernel.
StepPaths CompileStep::known_inputs() const {
    StepPaths inputs;
    std::error_code ignored;
    for (std::string word : command_) {
        for (const std::string_view prefix : {"-Wl,--just-symbols=", "-T"}) {
            if (word.starts_with(prefix)) word.erase(0, prefix.size());
        }
        if (word != product_ && std::filesystem::is_regular_file(word, ignored))
            inputs.insert(std::filesystem::canonical(word));
    }
    for (const auto& entry : std::filesystem::directory_iterator("..")) {
        // A hidden file marks a finished build.
        if (compiles_ && entry.is_regular_file() && !entry.path().filename().native().starts_with('.'))
            inputs.insert(std::filesystem::canonical(entry));
    }
    return inputs;
}

std::string CompileStep::entry_name(const StepPaths& inputs) const {
    std::string key = std::filesystem::current_path().lexically_relative(real_kernels_);
    for (const std::string& word : command_)
        key += '\0' + boost::replace_all_copy(word, kernels_.string(), kernels_alias);
    for (const auto& file : inputs) {
        if (is_generated(file)) key += '\0' + file.filename().string() + digest(read_file(file));
    }
    const bool wormhole = std::ranges::count(command_, "-mcpu=tt-wh") > 0;
    return (wormhole ? "sfpi/wormhole/" : "sfpi/blackhole/") + digest(key) + ".kernel";
}

ProcessResult CompileStep::compile(const std::string& dependency_file) const {
    Command call{find_program(command_.front()).value_or(command_.front()),
                 {command_.begin() + 1, command_.end()}};
    for (const auto& folder : {kernels_, real_kernels_})
        call.arguments.push_back("-fdebug-prefix-map=" + folder.string() + '=' + kernels_alias);
    if (compiles_) call.arguments.insert(call.arguments.end(), {"-MD", "-MF", dependency_file});
    return run_process(call);
}

/// A name with a space in it is split, so that its parts are missing and the step is not kept.
void CompileStep::keep(const std::string& name, const StepPaths& known, const std::string& dependency_file,
                       std::chrono::system_clock::time_point start, const std::string& messages) const {
    StepPaths inputs = known;
    inputs.insert(command_.front());
    std::istringstream rule(compiles_ ? read_file(dependency_file) : "");
    for (std::string word; rule >> word;) {
        if (word == "\\" || word.ends_with(':')) continue;
        if (!std::filesystem::exists(word)) return;
        if (!is_generated(word)) {
            inputs.insert(std::filesystem::absolute(word));
        } else if (!known.contains(std::filesystem::canonical(word))) {
            return;
        }
    }
    std::erase_if(inputs, [this](const auto& file) { return is_generated(file); });
    if (const auto stamps = stamps_since(inputs, start))
        keep_in_cache(name, *stamps, messages + '\0' + read_file(product_));
}

ProcessResult CompileStep::run() const {
    const auto start = std::chrono::system_clock::now();
    const StepPaths inputs = known_inputs();
    const std::string name = entry_name(inputs);
    // TT_METAL_KERNEL_MAP asks for by-products, which are not kept.
    const bool by_products = std::ranges::count(command_, "-save-temps") > 0;
    if (const auto entry = by_products ? std::nullopt : find_in_cache(name)) {
        const std::size_t split = entry->find('\0');
        write_file(product_, std::string_view(*entry).substr(split + 1));
        return {.out = {}, .err = entry->substr(0, split)};
    }
    const std::string dependency_file = product_.string() + ".d";
    ProcessResult result = compile(dependency_file);
    if (result.status == 0) keep(name, inputs, dependency_file, start, result.err);
    return result;
}

}  // namespace

ProcessResult compile_step(const std::vector<std::string>& command, const std::filesystem::path& kernels) {
    return CompileStep(command, kernels).run();
}

}  // namespace stripesim
