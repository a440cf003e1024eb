#pragma once

#include <string_view>

#include "sim/input/scenario.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// Evaluates the expressions, allocates memory and applies the policies. Throws `InputError`.
Program place(const Scenario& scenario);

/// Throws `InputError`, with the nearest name, if there is no such buffer.
const Buffer& find_buffer(const Program& program, std::string_view name, const SourceLocation& where = {});

/// A buffer as expressions see it.
Value buffer_fields(const Buffer& buffer);

}  // namespace stripesim
