#pragma once

#include <stdexcept>
#include <string>

namespace stripesim {

/// A place in one of the user's files. Line 0 means the file as a whole.
struct SourceLocation {
    std::string file;
    int line = 0;

    auto operator<=>(const SourceLocation&) const = default;
};

inline std::string to_string(const SourceLocation& where) {
    return where.line > 0 ? where.file + ":" + std::to_string(where.line) : where.file;
}

/// Bad input, or a kernel that does not compile: the command prints it and exits 2.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}
    InputError(const SourceLocation& where, const std::string& cause)
        : std::runtime_error(where.file.empty() ? cause : to_string(where) + ": " + cause) {}
};

}  // namespace stripesim
