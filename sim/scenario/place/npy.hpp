#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/machine/buffer.hpp"

/// NumPy's `.npy` format, versions 1 to 3.
namespace stripesim {

struct NpyArray {
    ArrayType type;
    /// A view into the file's bytes.
    std::string_view data;
};

/// Throws `InputError`, with the cause alone, for anything but a little-endian array of numbers in C order.
NpyArray parse_npy(std::string_view file);

/// The bytes of one element of a type such as `<f4`.
std::uint64_t element_bytes(const ArrayType& type);

/// A buffer's bytes as a `.npy` file. One without an array type has a row for each page, of 32-bit words if
/// they fit.
std::string npy_file(const Buffer& buffer, std::span<const std::uint8_t> bytes);

}  // namespace stripesim
