#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/machine/page_slots.hpp"
#include "sim/scenario/place/buffer_steps.hpp"
#include "sim/scenario/place/grid.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_dimensions = 8;

/// The banks of a buffer, and how many of them stand side by side for block sharding.
struct BankGrid {
    std::vector<int> banks;
    std::size_t columns = 0;
};

void refuse_keys(const Field& table, const Names& keys, const std::string& use) {
    for (const std::string& key : keys) {
        if (table.has(key)) table.unevaluated(key).fail("this key is only for " + use);
    }
}

BankGrid every_bank(std::size_t count) {
    BankGrid grid{std::vector<int>(count), count};
    std::iota(grid.banks.begin(), grid.banks.end(), 0);
    return grid;
}

BankGrid read_dram_banks(const Field& table, std::size_t count) {
    const auto list = table.find("banks");
    if (!list) return every_bank(count);
    BankGrid grid;
    for (const Field& item : list->items()) {
        const int bank = read_bank(item, count);
        if (std::ranges::count(grid.banks, bank) > 0) item.fail(fmt::format("bank {} is listed twice", bank));
        grid.banks.push_back(bank);
    }
    grid.columns = grid.banks.size();
    return grid;
}

BankGrid read_l1_banks(const Field& table, const Placement& placement) {
    Cores cores = read_cores(table, placement.plan).value_or(all_cores(placement.plan));
    const bool by_column = table.choice_at("orientation", {"row_major", "col_major"}) == 1;
    if (by_column) std::sort(cores.begin(), cores.end());
    const Cores& l1_banks = placement.program.l1_banks;
    BankGrid grid;
    for (const LogicalCoord core : cores) {
        grid.banks.push_back(static_cast<int>(std::ranges::find(l1_banks, core) - l1_banks.begin()));
        grid.columns += by_column ? core.x == cores[0].x : core.y == cores[0].y;
    }
    return grid;
}

std::vector<std::uint32_t> read_tensor_shape(const Field& table, const Buffer& buffer) {
    const auto pages = static_cast<std::uint32_t>(buffer.pages);
    if (!table.has("tensor_shape") && buffer.layout == BufferLayout::height_sharded) return {pages, 1};
    if (!table.has("tensor_shape") && buffer.layout == BufferLayout::width_sharded) return {1, pages};
    const Field field = table.at("tensor_shape");
    auto shape = read_shape(field);
    if (volume_of(shape) != pages)
        field.expected(fmt::format("a shape, in pages, of {} pages in all", pages));
    if (shape.size() != 2 && (buffer.layout != BufferLayout::block_sharded || !table.has("shard_shape"))) {
        field.expected("[rows, columns] in pages; other ranks need block_sharded and a shard_shape");
    }
    return shape;
}

std::vector<std::uint32_t> read_shard_shape(const Field& table, const Buffer& buffer, const BankGrid& grid) {
    const auto& tensor = buffer.sharding.tensor_shape;
    const auto field = table.find("shard_shape");
    if (!field) {
        std::size_t across = buffer.layout == BufferLayout::height_sharded ? 1 : grid.banks.size();
        if (buffer.layout == BufferLayout::block_sharded) across = grid.columns;
        return {static_cast<std::uint32_t>(divide_up(tensor[0], grid.banks.size() / across)),
                static_cast<std::uint32_t>(divide_up(tensor[1], across))};
    }
    auto shape = read_shape(*field);
    if (shape.size() != tensor.size())
        field->expected(fmt::format("{} numbers, as the tensor has", tensor.size()));
    if (volume_of(shape) > 0xFFFFFFFF) field->expected("a shard that fits in a bank; shapes are in pages");
    if (buffer.layout == BufferLayout::height_sharded && shape[1] != tensor[1]) {
        field->expected(
            fmt::format("[rows, {}]: a height shard is as wide as tensor_shape, in pages", tensor[1]));
    }
    if (buffer.layout == BufferLayout::width_sharded && shape[0] != tensor[0]) {
        field->expected(
            fmt::format("[{}, columns]: a width shard is as high as tensor_shape, in pages", tensor[0]));
    }
    return shape;
}

/// Block (r, c) belongs on row r and column c of the cores, even if the tensor does not need every column.
void drop_unused_columns(Buffer& buffer, std::size_t columns) {
    const Sharding& sharding = buffer.sharding;
    const std::size_t used = divide_up(sharding.tensor_shape.back(), sharding.shard_shape.back());
    std::vector<int> kept;
    for (std::size_t k = 0; k < buffer.banks.size(); ++k) {
        if (k % columns < used) kept.push_back(buffer.banks[k]);
    }
    buffer.banks = kept;
}

/// Keys that the chosen map has no use for are accepted, so that one sweep can try every map.
abi::PageMap read_page_map(const Field& table) {
    using Kind = abi::PageMap::Kind;
    const std::size_t chosen = table.choice_at("page_map", {"modulo", "xor", "padded"});
    const abi::PageMap map{static_cast<Kind>(chosen),
                           table.integer_or("row_pages", 1U, 1U, abi::PageMap::most_row_pages),
                           table.integer_or("padding_pages", 1U, 0U, abi::PageMap::most_padding_pages)};
    if (map.kind == Kind::modulo) return {};
    if (!table.has("row_pages"))
        table.at("page_map").fail("this map needs row_pages: the pages in one row of the tensor");
    if (map.kind == Kind::padded) return map;
    if (map.row_pages % 2 != 0)
        table.at("row_pages")
            .expected("an even number: XOR swaps pages within aligned runs of a power of two");
    return {map.kind, map.row_pages, 0};
}

}  // namespace

std::vector<std::uint32_t> read_shape(const Field& field) {
    std::vector<std::uint32_t> shape;
    for (const Field& item : field.items()) shape.push_back(item.integer(1U, 0xFFFFFFFFU));
    if (shape.empty() || shape.size() > most_dimensions)
        field.expected(fmt::format("1 to {} numbers", most_dimensions));
    return shape;
}

std::uint64_t volume_of(const std::vector<std::uint32_t>& shape) {
    constexpr std::uint64_t saturated = std::uint64_t{1} << 48;
    std::uint64_t volume = 1;
    for (const std::uint32_t extent : shape)
        volume = volume > saturated / extent ? saturated : volume * extent;
    return volume;
}

void read_buffer_layout(const Field& table, const Placement& placement, Buffer& buffer) {
    const bool in_dram = buffer.type == BufferType::dram;
    const bool sharded = buffer.layout >= BufferLayout::height_sharded;
    const bool chooses_banks = sharded || buffer.layout == BufferLayout::replicated;
    if (!sharded) refuse_keys(table, {"tensor_shape", "shard_shape"}, "a sharded layout");
    if (!sharded || in_dram) refuse_keys(table, {"orientation"}, "a sharded buffer with type = \"l1\"");
    if (!chooses_banks || !in_dram) refuse_keys(table, {"banks"}, "a sharded or replicated buffer in DRAM");
    if (!chooses_banks || in_dram)
        refuse_keys(table, {"cores", "core_ranges"}, "a sharded or replicated buffer with type = \"l1\"");
    if (buffer.layout != BufferLayout::interleaved)
        refuse_keys(table, {"page_map", "row_pages", "padding_pages"}, "an interleaved buffer");
    buffer.page_map = read_page_map(table);

    const std::size_t bank_count =
        in_dram ? placement.plan.banks().size() : placement.program.l1_banks.size();
    if (buffer.layout == BufferLayout::bank) {
        buffer.banks = {read_bank(table.at("bank"), bank_count)};
        return;
    }
    refuse_keys(table, {"bank"}, "layout = \"bank\"");
    const BankGrid grid =
        !in_dram && chooses_banks ? read_l1_banks(table, placement) : read_dram_banks(table, bank_count);
    if (grid.banks.empty()) table.fail("the buffer has no bank or core to lie in");
    buffer.banks = grid.banks;
    if (!sharded) return;
    buffer.sharding.tensor_shape = read_tensor_shape(table, buffer);
    buffer.sharding.shard_shape = read_shard_shape(table, buffer, grid);
    const bool on_a_grid = buffer.layout == BufferLayout::block_sharded && grid.columns < grid.banks.size();
    if (on_a_grid && buffer.sharding.shard_shape.size() == 2) drop_unused_columns(buffer, grid.columns);
}

}  // namespace stripesim
