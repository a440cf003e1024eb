#include <fmt/core.h>

#include "sim/scenario/place/buffer_steps.hpp"
#include "sim/scenario/place/place.hpp"

namespace stripesim {
namespace {

const Names buffer_keys{"type",     "layout",    "page_size",    "pages",        "size",        "address",
                        "fill",     "seed",      "file",         "dtype",        "shape",       "bank",
                        "banks",    "cores",     "core_ranges",  "tensor_shape", "shard_shape", "orientation",
                        "page_map", "row_pages", "padding_pages"};
const Names layout_names{"interleaved",    "replicated",    "bank",
                         "height_sharded", "width_sharded", "block_sharded"};

Buffer read_buffer(const std::string& name, const Field& table, const Placement& placement) {
    table.allow_keys(buffer_keys);
    if (placement.scope.is_param(name))
        table.fail(fmt::format("'{}' is the name of a param too; rename one", name));
    Buffer buffer;
    buffer.name = name;
    buffer.where = table.where();
    buffer.type = static_cast<BufferType>(table.choice_at("type", {"dram", "l1"}));
    buffer.layout = static_cast<BufferLayout>(table.choice_at("layout", layout_names));
    read_buffer_contents(table, placement, buffer);
    read_buffer_layout(table, placement, buffer);
    return buffer;
}

constexpr std::uint32_t accessor_sharded = 1;
constexpr std::uint32_t accessor_in_dram = 2;

std::uint32_t bank_coordinate(const Buffer& buffer, int bank, const Placement& placement) {
    TranslatedCoord at{bank, 0};
    if (buffer.type == BufferType::l1)
        at = placement.plan.to_translated(
            placement.plan.to_noc(placement.program.l1_banks[static_cast<std::size_t>(bank)]));
    return static_cast<std::uint32_t>(at.x << 8 | at.y);
}

Value accessor_of(const Field& arguments, const Placement& placement) {
    if (arguments.items().empty() || arguments.item(0).value().is_nil()) {
        return Value::integers(std::vector<int>(static_cast<std::size_t>(placement.program.accessor_words)));
    }
    const Field given = arguments.items(1, "one buffer")[0];
    if (!given.is_text() && !given.has("name")) given.expected("a buffer, as in accessor(weights)");
    const Buffer& buffer =
        find_buffer(placement.program, given.is_text() ? given.text() : given.at("name").text());
    return Value::integers(accessor_words(buffer, placement));
}

}  // namespace

std::vector<std::uint32_t> accessor_words(const Buffer& buffer, const Placement& placement) {
    std::vector words{(buffer.is_sharded() ? accessor_sharded : 0) |
                      (buffer.type == BufferType::dram ? accessor_in_dram : 0) | buffer.page_map.flags()};
    if (placement.program.accessor_words == 2) words.push_back(buffer.aligned_page_size);
    if (!buffer.is_sharded()) return words;

    const Sharding& sharding = buffer.sharding;
    words.push_back(static_cast<std::uint32_t>(sharding.tensor_shape.size()));
    words.push_back(static_cast<std::uint32_t>(buffer.banks.size()));
    words.insert(words.end(), sharding.tensor_shape.begin(), sharding.tensor_shape.end());
    words.insert(words.end(), sharding.shard_shape.begin(), sharding.shard_shape.end());
    for (std::size_t k = 0; k < buffer.banks.size(); ++k) {
        if (k % 2 == 0) words.push_back(0);
        words.back() |= bank_coordinate(buffer, buffer.banks[k], placement) << (k % 2 * 16);
    }
    return words;
}

Value buffer_fields(const Buffer& buffer) {
    return Value(Value::Table{{"name", Value(buffer.name)},
                              {"address", Value::integer(buffer.address)},
                              {"page_size", Value::integer(buffer.page_size)},
                              {"aligned_page_size", Value::integer(buffer.aligned_page_size)},
                              {"pages", Value::integer(buffer.pages)},
                              {"size", Value::integer(buffer.size())},
                              {"bytes_per_bank", Value::integer(bytes_per_bank(buffer))},
                              {"tensor_shape", Value::integers(buffer.sharding.tensor_shape)},
                              {"shard_shape", Value::integers(buffer.sharding.shard_shape)}});
}

void place_buffers(Placement& placement) {
    Scope& scope = placement.scope;
    std::vector<Buffer>& buffers = placement.program.buffers;
    offer_function(placement, "accessor",
                   [&placement](const Field& arguments) { return accessor_of(arguments, placement); });
    const auto section = scope.root().find("buffers");
    if (!section) return;
    if (section->is_list())
        section->fail("found [[buffers]]; expected a table for each buffer, such as [buffers.input]");

    std::vector<Field> tables;
    for (const std::string& name : section->keys()) {
        tables.push_back(section->at(name));
        buffers.push_back(read_buffer(name, tables.back(), placement));
        // Later buffers may take their sizes from this one, which has no address yet.
        Value sizes = buffer_fields(buffers.back());
        std::erase_if(*sizes.as<Value::Table>(),
                      [](const Value::Entry& entry) { return entry.key == "address"; });
        scope.set(name, sizes);
    }
    allocate_buffers(tables, placement);

    Value::Table by_name;
    for (const Buffer& buffer : buffers) by_name.push_back({buffer.name, buffer_fields(buffer)});
    offer_name(placement, "buffers", Value(std::move(by_name)));
}

const Buffer& find_buffer(const Program& program, std::string_view name, const SourceLocation& where) {
    Names names;
    for (const Buffer& buffer : program.buffers) {
        if (buffer.name == name) return buffer;
        names.push_back(buffer.name);
    }
    throw InputError(where, fmt::format("unknown buffer '{}'. {}", name, suggest_name(name, names)));
}

}  // namespace stripesim
