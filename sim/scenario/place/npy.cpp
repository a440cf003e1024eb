#include "sim/scenario/place/npy.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>

namespace stripesim {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::uint64_t most_npy_bytes = std::uint64_t{1} << 40;
constexpr std::size_t most_npy_dimensions = 64;

InputError damaged_npy() { return InputError("its .npy header is damaged"); }

/// The header is a Python dictionary. This is its text from the value of `key` on.
std::string_view header_value(std::string_view header, const std::string& key) {
    const auto start = header.find_first_not_of(
        " :", std::min(header.find("'" + key + "'"), header.size()) + key.size() + 2);
    if (start == header.npos) throw damaged_npy();
    return header.substr(start);
}

std::string read_dtype(std::string_view text) {
    if (!text.starts_with('\'')) throw InputError("it holds records; expected an array of numbers");
    std::string dtype(text.substr(1, std::min<std::size_t>(text.find('\'', 1) - 1, 16)));
    if (dtype.starts_with('>'))
        throw InputError("it is big-endian; save array.astype(array.dtype.newbyteorder('<'))");
    const bool known = dtype.size() > 2 && std::string_view("<|=").find(dtype[0]) != dtype.npos &&
                       std::string_view("biufcV").find(dtype[1]) != dtype.npos &&
                       element_bytes({dtype, {}}) > 0;
    if (!known) throw InputError(fmt::format("its dtype is '{}'; expected an array of numbers", dtype));
    return dtype;
}

std::vector<std::uint64_t> read_npy_shape(std::string_view text) {
    if (!text.starts_with('(') || text.find(')') == text.npos) throw damaged_npy();
    std::vector<std::uint64_t> shape;
    for (auto at = text.find_first_not_of("(, "); text[at] != ')'; at = text.find_first_not_of(", L", at)) {
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), shape.emplace_back());
        if (error != std::errc{} || shape.size() > most_npy_dimensions) throw damaged_npy();
        at = static_cast<std::size_t>(end - text.data());
    }
    return shape;
}

std::uint64_t array_bytes(const ArrayType& type) {
    std::uint64_t bytes = element_bytes(type);
    for (const std::uint64_t extent : type.shape) {
        if (extent > 0 && bytes > most_npy_bytes / extent) throw damaged_npy();
        bytes *= extent;
    }
    return bytes;
}

}  // namespace

std::uint64_t element_bytes(const ArrayType& type) {
    std::uint16_t bytes = 0;
    const char* last = type.dtype.data() + type.dtype.size();
    return std::from_chars(type.dtype.data() + 2, last, bytes).ptr == last ? bytes : 0;
}

NpyArray parse_npy(std::string_view file) {
    constexpr std::size_t length_at = 8;
    if (file.size() < length_at + 4 || !file.starts_with(npy_magic)) {
        throw InputError(
            "it is not in the .npy format; write it with numpy.save, or rename it if it is raw bytes");
    }
    const std::size_t length_bytes = file[npy_magic.size()] == 1 ? 2 : 4;
    std::uint32_t header_bytes = 0;
    std::memcpy(&header_bytes, file.data() + length_at, length_bytes);
    file.remove_prefix(length_at + length_bytes);
    if (header_bytes > file.size()) throw damaged_npy();

    const std::string_view header = file.substr(0, header_bytes);
    NpyArray array{{read_dtype(header_value(header, "descr")), read_npy_shape(header_value(header, "shape"))},
                   file.substr(header_bytes)};
    if (header_value(header, "fortran_order").starts_with("True")) {
        throw InputError("it is in Fortran order; save numpy.ascontiguousarray(array)");
    }
    if (array.data.size() != array_bytes(array.type)) {
        throw InputError(fmt::format("it holds {} bytes of data, but its header promises {}",
                                     array.data.size(), array_bytes(array.type)));
    }
    return array;
}

std::string npy_file(const Buffer& buffer, std::span<const std::uint8_t> bytes) {
    constexpr std::size_t preamble_bytes = 10;
    constexpr std::size_t data_alignment = 64;
    const bool words = buffer.page_size % 4 == 0;
    const ArrayType type = buffer.array.value_or(
        ArrayType{words ? "<u4" : "|u1", {buffer.pages, buffer.page_size / (words ? 4 : 1)}});
    std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", type.dtype,
                    fmt::join(type.shape, ", "), type.shape.size() == 1 ? "," : "");
    header.append(data_alignment - 1 - (preamble_bytes + header.size()) % data_alignment, ' ') += '\n';

    std::string file(npy_magic);
    file += {1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)};
    file += header;
    return file.append(reinterpret_cast<const char*>(bytes.data()),
                       std::min(bytes.size(), array_bytes(type)));
}

}  // namespace stripesim
