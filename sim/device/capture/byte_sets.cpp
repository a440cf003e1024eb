#include "sim/device/capture/byte_sets.hpp"

#include <algorithm>

namespace stripesim {
namespace {

/// Moves what the set has of the range into the image.
void take_extents(ByteSet& set, NocCoord tile, ByteRange range, MemoryImage& image) {
    for (const ByteRange part : set& range)
        image.push_back({tile, part.lower(), std::vector<std::uint8_t>(boost::icl::length(part))});
    set -= range;
}

MemoryImage take_dram_buffer(ByteSets& bytes, const Allocation& buffer, const FloorPlan& plan) {
    const auto& banks = plan.banks();
    const auto tile_of_bank = [&](const DramBank& bank) {
        return plan.spec().dram_groups[static_cast<std::size_t>(bank.group)].front();
    };
    const auto share_of = [&](const DramBank& bank) {
        return byte_range(bank.offset + buffer.address, buffer.bytes_per_bank);
    };
    const auto has_some = [&](const DramBank& bank) {
        return boost::icl::intersects(bytes[tile_of_bank(bank)], share_of(bank));
    };
    MemoryImage image;
    if (std::ranges::none_of(banks, has_some)) return image;
    const std::uint64_t pages =
        buffer.shards == 0 && buffer.page_bytes > 0 ? buffer.bytes / buffer.page_bytes : 0;
    for (std::uint64_t page = 0; page < pages; ++page) {
        const DramBank& bank = banks[page % banks.size()];
        const std::uint64_t address = share_of(bank).lower() + page / banks.size() * buffer.page_bytes;
        take_extents(bytes[tile_of_bank(bank)], tile_of_bank(bank), byte_range(address, buffer.page_bytes),
                     image);
    }
    for (const DramBank& bank : banks)
        take_extents(bytes[tile_of_bank(bank)], tile_of_bank(bank), share_of(bank), image);
    return image;
}

MemoryImage take_l1_buffer(ByteSets& bytes, const Allocation& buffer, const FloorPlan& plan) {
    MemoryImage image;
    for (int y = 0; y < plan.logical_height(); ++y) {
        for (int x = 0; x < plan.logical_width(); ++x) {
            const NocCoord tile = plan.to_noc(LogicalCoord{x, y});
            take_extents(bytes[tile], tile, byte_range(buffer.address, buffer.bytes_per_bank), image);
        }
    }
    return image;
}

}  // namespace

std::vector<MemoryImage> images_by_buffer(ByteSets& bytes, const std::vector<Allocation>& buffers,
                                          const FloorPlan& plan, const std::function<void(Extent&)>& fill) {
    std::vector<MemoryImage> images;
    images.reserve(buffers.size() + 1);
    for (const Allocation& buffer : buffers)
        images.push_back((buffer.in_dram ? take_dram_buffer : take_l1_buffer)(bytes, buffer, plan));
    MemoryImage& rest = images.emplace_back();
    for (auto& [tile, set] : bytes) take_extents(set, tile, boost::icl::hull(set), rest);
    std::erase_if(images, [](const MemoryImage& image) { return image.empty(); });
    for (MemoryImage& image : images) std::ranges::for_each(image, fill);
    return images;
}

}  // namespace stripesim
