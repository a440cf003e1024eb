#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/support/input_error.hpp"

namespace stripesim {

/// One line from the compiler. Its file is spelled as the compiler has it.
struct Remark {
    SourceLocation where;
    std::string text;
};

struct CompilerError {
    Remark error;
    /// The instantiations and inlined calls that led to it, innermost first.
    std::vector<SourceLocation> callers;
    /// The `#include` lines that led to its file, innermost first.
    std::vector<SourceLocation> includers;
    std::vector<Remark> notes;
};

/// The errors in what GCC, its assembler or its linker printed.
std::vector<CompilerError> parse_compiler_output(std::string_view output);

}  // namespace stripesim
