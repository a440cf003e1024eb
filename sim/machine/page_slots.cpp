#include "sim/machine/page_slots.hpp"

namespace stripesim {
namespace {

std::uint64_t shards_along(const Sharding& sharding, std::size_t dimension) {
    return divide_up(sharding.tensor_shape[dimension], sharding.shard_shape[dimension]);
}

std::uint64_t shard_volume(const Sharding& sharding) {
    std::uint64_t pages = 1;
    for (const std::uint32_t extent : sharding.shard_shape) pages *= extent;
    return pages;
}

std::uint64_t shard_count(const Sharding& sharding) {
    std::uint64_t shards = 1;
    for (std::size_t d = 0; d < sharding.shard_shape.size(); ++d) shards *= shards_along(sharding, d);
    return shards;
}

PageSlot sharded_slot(const Sharding& sharding, std::size_t banks, std::uint64_t page) {
    std::uint64_t shard = 0;
    std::uint64_t shard_stride = 1;
    std::uint64_t within = 0;
    std::uint64_t within_stride = 1;
    for (std::size_t d = sharding.shard_shape.size(); d-- > 0;) {
        const std::uint64_t coordinate = page % sharding.tensor_shape[d];
        page /= sharding.tensor_shape[d];
        shard += coordinate / sharding.shard_shape[d] * shard_stride;
        within += coordinate % sharding.shard_shape[d] * within_stride;
        shard_stride *= shards_along(sharding, d);
        within_stride *= sharding.shard_shape[d];
    }
    return {shard % banks, shard / banks * shard_volume(sharding) + within};
}

std::optional<std::uint64_t> sharded_page(const Sharding& sharding, std::size_t banks, PageSlot slot) {
    std::uint64_t shard = slot.index / shard_volume(sharding) * banks + slot.bank_position;
    std::uint64_t within = slot.index % shard_volume(sharding);
    std::uint64_t page = 0;
    std::uint64_t stride = 1;
    for (std::size_t d = sharding.shard_shape.size(); d-- > 0;) {
        const std::uint64_t extent = sharding.shard_shape[d];
        const std::uint64_t coordinate = shard % shards_along(sharding, d) * extent + within % extent;
        if (coordinate >= sharding.tensor_shape[d]) return std::nullopt;
        page += coordinate * stride;
        stride *= sharding.tensor_shape[d];
        shard /= shards_along(sharding, d);
        within /= extent;
    }
    return shard == 0 ? std::optional(page) : std::nullopt;
}

/// Pages are dealt to the banks in turns. With any map but modulo, even the last row takes all its turns.
std::uint64_t turn_count(const Buffer& buffer) {
    const abi::PageMap& map = buffer.page_map;
    if (map.kind == abi::PageMap::Kind::modulo) return buffer.pages;
    return divide_up(buffer.pages, map.row_pages) * (map.row_pages + map.padding_pages);
}

std::uint64_t turn_of_page(const abi::PageMap& map, std::uint64_t page) {
    return map.kind == abi::PageMap::Kind::modulo ? page : map.slot_of(static_cast<std::uint32_t>(page));
}

std::optional<std::uint64_t> page_of_turn(const abi::PageMap& map, std::uint64_t turn) {
    // The other maps are their own inverses.
    if (map.kind != abi::PageMap::Kind::padded) return turn_of_page(map, turn);
    const std::uint64_t pitch = map.row_pages + map.padding_pages;
    if (turn % pitch >= map.row_pages) return std::nullopt;
    return turn / pitch * map.row_pages + turn % pitch;
}

}  // namespace

std::uint64_t slots_per_bank(const Buffer& buffer) {
    const std::size_t banks = buffer.banks.size();
    if (buffer.is_sharded())
        return divide_up(shard_count(buffer.sharding), banks) * shard_volume(buffer.sharding);
    return buffer.layout == BufferLayout::interleaved ? divide_up(turn_count(buffer), banks) : buffer.pages;
}

PageSlot slot_of_page(const Buffer& buffer, std::uint64_t page) {
    const std::size_t banks = buffer.banks.size();
    if (buffer.is_sharded()) return sharded_slot(buffer.sharding, banks, page);
    if (buffer.layout != BufferLayout::interleaved) return {0, page};
    const std::uint64_t turn = turn_of_page(buffer.page_map, page);
    return {turn % banks, turn / banks};
}

std::optional<std::uint64_t> page_in_slot(const Buffer& buffer, PageSlot slot) {
    const std::size_t banks = buffer.banks.size();
    if (buffer.is_sharded()) return sharded_page(buffer.sharding, banks, slot);
    const bool interleaved = buffer.layout == BufferLayout::interleaved;
    const auto page =
        interleaved ? page_of_turn(buffer.page_map, slot.index * banks + slot.bank_position) : slot.index;
    return page && *page < buffer.pages ? page : std::nullopt;
}

}  // namespace stripesim
