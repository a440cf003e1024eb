#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "sim/presets/presets.hpp"
#include "sim/scenario/compile/compile.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim::test {

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
        if (const char* before = std::getenv(name_.c_str())) before_ = before;
        setenv(name_.c_str(), value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { before_ ? setenv(name_.c_str(), before_->c_str(), 1) : unsetenv(name_.c_str()); }

private:
    std::string name_;
    std::optional<std::string> before_;
};

/// A program of one kernel, with a folder and a cache of its own.
struct OneKernel {
    TempFolder folder;
    ScopedVariable cache{"XDG_CACHE_HOME", folder / "cache"};
    Program program;

    explicit OneKernel(std::string_view source, const std::string& file_name = "kernel.cpp") {
        program.chip = load_chip("p150");
        program.l1_banks.resize(4);
        program.kernels.emplace_back().source = folder.write(file_name, source);
    }

    Kernel& kernel() { return program.kernels.front(); }
    std::shared_ptr<const Binary> compile() const { return compile_kernels(program).front(); }

    /// Why it does not compile, with paths relative to its folder.
    std::string error() const {
        try {
            compile();
            return "";
        } catch (const InputError& error) {
            std::string text = error.what();
            const std::string prefix = folder / "";
            while (text.find(prefix) != std::string::npos) text.erase(text.find(prefix), prefix.size());
            return text;
        }
    }
};

}  // namespace stripesim::test
