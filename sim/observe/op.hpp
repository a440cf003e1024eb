#pragma once

#include <string>

#include "sim/support/input_error.hpp"

namespace stripesim {

/// The call in a Python program that a launch belongs to. What is not known is empty.
struct PythonOp {
    /// Such as "ttnn.matmul".
    std::string name;
    SourceLocation where;
};

}  // namespace stripesim
