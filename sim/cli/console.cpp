#include "sim/cli/console.hpp"

#include <cerrno>
#include <cstring>

#include "sim/support/input_error.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

void print_output(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw InputError(std::string("cannot write to standard output: ") + std::strerror(errno));
    }
}

void print_note(std::string_view message) {
    const std::string line = std::string(message) + (message.ends_with('\n') ? "" : "\n");
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void print_error(std::string_view message) {
    print_note(coloured("error", Colour::red, stderr) + ": " + std::string(message));
}

}  // namespace stripesim
