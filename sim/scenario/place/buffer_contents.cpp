#include <fmt/core.h>

#include <algorithm>

#include "sim/machine/page_slots.hpp"
#include "sim/scenario/place/buffer_steps.hpp"
#include "sim/scenario/place/npy.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/files.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t most_page_bytes = 1 << 30;
constexpr std::uint64_t most_pages = 0xFFFFFFFF;
constexpr std::uint64_t most_buffer_bytes = std::uint64_t{1} << 36;
constexpr std::uint64_t most_loaded_bytes = 1 << 30;

/// So that two random buffers differ unless they are given one seed. FNV-1a.
std::int64_t seed_from_name(const std::string& name) {
    std::uint32_t hash = 2166136261;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619;
    return hash;
}

void load_buffer_file(const Field& field, const Placement& placement, Buffer& buffer) {
    const auto path = field.existing_path(placement.scope.folder());
    std::uint64_t room = most_loaded_bytes;
    for (const Buffer& other : placement.program.buffers)
        room -= other.fill.bytes ? other.fill.bytes->size() : 0;
    std::error_code not_regular;
    if (std::filesystem::file_size(path, not_regular) > room) {
        field.fail(not_regular ? fmt::format("'{}' is not a regular file", path.string())
                               : fmt::format("the buffers' files are past the limit of {} GiB in all",
                                             most_loaded_bytes >> 30));
    }
    const std::string file = read_input(path, room);
    std::string_view data = file;
    if (has_extension(path, ".npy")) {
        try {
            NpyArray array = parse_npy(file);
            buffer.array = std::move(array.type);
            data = array.data;
        } catch (const InputError& error) {
            field.fail(fmt::format("cannot load '{}': {}", path.string(), error.what()));
        }
    }
    if (data.empty()) field.fail(fmt::format("'{}' holds no data", path.string()));
    buffer.fill.kind = BufferFill::Kind::bytes;
    buffer.fill.bytes = std::make_shared<const std::vector<std::uint8_t>>(data.begin(), data.end());
}

std::uint32_t read_page_size(const Field& table, const Buffer& buffer) {
    if (!table.has("page_size") && buffer.array && !buffer.array->shape.empty()) {
        return static_cast<std::uint32_t>(buffer.array->shape.back() * element_bytes(*buffer.array));
    }
    return table.at("page_size").integer(1U, most_page_bytes);
}

std::uint64_t read_page_count(const Field& table, const Buffer& buffer) {
    table.forbid_both("pages", "size");
    if (const auto size = table.find("size")) {
        const auto bytes = size->integer<std::uint64_t>(1, most_buffer_bytes);
        if (bytes % buffer.page_size != 0)
            size->expected(fmt::format("a multiple of the page size, {}", buffer.page_size));
        return bytes / buffer.page_size;
    }
    if (!table.has("pages") && table.has("tensor_shape"))
        return volume_of(read_shape(table.at("tensor_shape")));
    if (!table.has("pages") && buffer.fill.bytes)
        return divide_up(buffer.fill.bytes->size(), buffer.page_size);
    return table.at("pages").integer<std::uint64_t>(1, most_pages);
}

void read_array_type(const Field& table, Buffer& buffer) {
    if (!table.has("dtype") && !table.has("shape")) return;
    const Names names{"uint8", "uint16", "uint32",  "uint64",  "int8",   "int16",
                      "int32", "int64",  "float16", "float32", "float64"};
    const Names codes{"|u1", "<u2", "<u4", "<u8", "|i1", "<i2", "<i4", "<i8", "<f2", "<f4", "<f8"};
    ArrayType type{buffer.array ? buffer.array->dtype : "<u4", {}};
    if (table.has("dtype")) type.dtype = codes[table.choice_at("dtype", names)];
    const std::uint64_t element = element_bytes(type);
    if (const auto field = table.find("shape")) {
        const auto shape = read_shape(*field);
        if (volume_of(shape) > buffer.size() / element) {
            field->expected(
                fmt::format("a shape of at most {} elements, as the buffer holds", buffer.size() / element));
        }
        type.shape.assign(shape.begin(), shape.end());
    } else {
        if (buffer.page_size % element != 0)
            table.at("dtype").expected("a type whose size divides the page size");
        type.shape = {buffer.pages, buffer.page_size / element};
    }
    buffer.array = type;
}

}  // namespace

void read_buffer_contents(const Field& table, const Placement& placement, Buffer& buffer) {
    table.forbid_both("fill", "file");
    buffer.fill.kind = static_cast<BufferFill::Kind>(table.choice_at("fill", {"zeros", "index", "random"}));
    buffer.fill.seed = static_cast<std::uint64_t>(
        table.integer_or<std::int64_t>("seed", seed_from_name(buffer.name), 0, 0xFFFFFFFF));
    if (const auto file = table.find("file")) load_buffer_file(*file, placement, buffer);

    const ChipSpec& chip = placement.program.chip;
    const std::uint32_t alignment =
        buffer.type == BufferType::dram ? chip.dram.read_alignment : chip.tensix.l1_alignment;
    buffer.page_size = read_page_size(table, buffer);
    buffer.aligned_page_size = static_cast<std::uint32_t>(divide_up(buffer.page_size, alignment) * alignment);
    buffer.pages = read_page_count(table, buffer);
    if (buffer.pages > most_pages)
        table.fail(fmt::format("the buffer is past the limit of {} pages", most_pages));
    if (buffer.fill.bytes && buffer.fill.bytes->size() > buffer.size()) {
        table.at("file").fail(fmt::format("the file has {} bytes of data, but {} pages of {} hold only {}",
                                          buffer.fill.bytes->size(), buffer.pages, buffer.page_size,
                                          buffer.size()));
    }
    read_array_type(table, buffer);
}

}  // namespace stripesim
