#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

std::int64_t Tile::planes() const {
    std::int64_t product = 1;
    for (const OuterDimension& dimension : outer) product *= dimension.size;
    return product;
}

std::vector<ByteRun> footprint(const Tile& tile, MessageKind kind, const Message& message) {
    const Surface& surface = tile.surface;
    const std::int64_t left = std::max<std::int64_t>(0, message.x * tile.element_bytes);
    std::int64_t right = (message.x + message.shape.columns()) * tile.element_bytes;
    if (kind != MessageKind::block_1d) right = std::min(right, surface.width);
    const std::int64_t bottom = std::min(message.y + message.shape.height, surface.height);

    std::vector<ByteRun> runs;
    for (std::int64_t row = std::max<std::int64_t>(0, message.y); left < right && row < bottom; ++row) {
        runs.push_back({static_cast<std::uint64_t>(surface.base + row * surface.pitch + left),
                        static_cast<std::uint64_t>(right - left)});
    }
    for (const OuterDimension& dimension : tile.outer) {
        const std::size_t inner = runs.size();
        for (std::int64_t index = 1; index < dimension.size; ++index) {
            const auto offset = static_cast<std::uint64_t>(index * dimension.stride);
            for (std::size_t run = 0; run < inner; ++run)
                runs.push_back({runs[run].address + offset, runs[run].bytes});
        }
    }
    return runs;
}

}  // namespace stripesim::gpu
