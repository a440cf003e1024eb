#pragma once

#include <string_view>

namespace stripesim {

/// To standard output. Throws `InputError` if it cannot be written, as on a full disk.
void print_output(std::string_view text);

/// Each is a line on standard error.
void print_note(std::string_view message);
void print_error(std::string_view message);

}  // namespace stripesim
