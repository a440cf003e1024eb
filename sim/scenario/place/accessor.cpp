#include "sim/scenario/place/accessor.hpp"

namespace stripesim {
namespace {

constexpr std::uint32_t accessor_sharded = 1;
constexpr std::uint32_t accessor_in_dram = 2;

std::uint32_t bank_coordinate(const Buffer& buffer, int bank, const Program& program, const FloorPlan& plan) {
    TranslatedCoord at{bank, 0};
    if (buffer.type == BufferType::l1)
        at = plan.to_translated(plan.to_noc(program.l1_banks[static_cast<std::size_t>(bank)]));
    return static_cast<std::uint32_t>(at.x << 8 | at.y);
}

}  // namespace

std::vector<std::uint32_t> accessor_words(const Buffer& buffer, const Program& program,
                                          const FloorPlan& plan) {
    std::vector words{(buffer.is_sharded() ? accessor_sharded : 0) |
                      (buffer.type == BufferType::dram ? accessor_in_dram : 0) | buffer.page_map.flags()};
    if (program.accessor_words == 2) words.push_back(buffer.aligned_page_size);
    if (!buffer.is_sharded()) return words;

    const Sharding& sharding = buffer.sharding;
    words.push_back(static_cast<std::uint32_t>(sharding.tensor_shape.size()));
    words.push_back(static_cast<std::uint32_t>(buffer.banks.size()));
    words.insert(words.end(), sharding.tensor_shape.begin(), sharding.tensor_shape.end());
    words.insert(words.end(), sharding.shard_shape.begin(), sharding.shard_shape.end());
    for (std::size_t k = 0; k < buffer.banks.size(); ++k) {
        if (k % 2 == 0) words.push_back(0);
        words.back() |= bank_coordinate(buffer, buffer.banks[k], program, plan) << (k % 2 * 16);
    }
    return words;
}

}  // namespace stripesim
