#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/scenario/starter/kernel_source.hpp"

namespace stripesim {

/// A value that a kernel expects from its host.
struct HostValue {
    enum class Kind {
        compile_time,
        runtime,
        common_runtime,
        named_compile_time,
        named_runtime,
        define,
        dfb,
        sem,
        tensor
    };

    Kind kind = Kind::runtime;
    /// The name that it has, or is stored under; it may be empty.
    std::string name;
    /// Its place in a list, if the source shows that, and otherwise the expression that gives it.
    std::optional<int> index = {};
    std::string index_text = {};
    /// TOML, if the way that the kernel uses it decides it.
    std::string value = {};
    bool is_guess = false;
    /// How many places it takes in its list.
    int words = 1;
    /// A macro that initialises an array.
    bool is_array = false;
};

struct CbUse {
    bool pushed = false;
    bool waited_for = false;
};

/// What a kernel's source shows of the scenario that it needs.
struct Survey {
    std::deque<HostValue> values;
    std::vector<std::string> buffers;
    std::map<int, CbUse> cbs;
    std::set<int> semaphores;
    /// The macros that it only tests.
    std::set<std::string> optional_defines;
    KernelSource source;
    int accessor_words = 2;
    bool is_writer = false;
};

/// Besides the given defines, the source is read with those that it cannot do without.
Survey survey_kernel(const std::filesystem::path& kernel, const BuildOptions& given);

}  // namespace stripesim
