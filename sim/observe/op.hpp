#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sim/support/input_error.hpp"

namespace stripesim {

struct OpTensor {
    std::vector<std::uint32_t> shape;
    std::vector<std::uint32_t> padded_shape;
    /// In ttnn's words, such as "BFLOAT16", "TILE" and "DRAM_INTERLEAVED", or "HOST".
    std::string dtype;
    std::string layout;
    std::string memory;
};

/// The call in a Python program that a launch belongs to. What is not known is empty.
struct PythonOp {
    /// Such as "ttnn.matmul".
    std::string name;
    SourceLocation where;
    /// The call's keyword arguments that are not tensors, as Python prints them.
    std::vector<std::pair<std::string, std::string>> arguments = {};
    /// The cores of the device's compute grid.
    int grid_cores = 0;
    /// A call may launch several of ttnn's device operations. This is the launch's own, such as "Matmul".
    std::string device_op = {};
    std::vector<OpTensor> inputs = {};
    /// These are known only once the launch has ended and ttnn has returned them.
    std::vector<OpTensor> outputs = {};
};

}  // namespace stripesim
