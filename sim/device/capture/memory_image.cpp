#include "sim/device/capture/memory_image.hpp"

#include <zlib.h>

#include <cstring>
#include <new>
#include <unordered_map>

#include "models/support/archive.hpp"

namespace stripesim {
namespace {

constexpr std::size_t block_bytes = 1024;
/// Deflate cannot do better.
constexpr std::uint64_t best_deflation = 1032;
/// No memory of a tile is larger.
constexpr std::uint64_t most_extent_bytes = std::uint64_t{1} << 32;

std::span<const std::uint8_t> bytes_in(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Each block has a number, and its bytes follow the first use of that. Loading fills `image`, and saving
/// leaves it as it is.
void carry_image(MemoryImage& image, Archive& archive) {
    std::vector<std::string_view> blocks;
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    archive.length(image);
    for (Extent& extent : image) {
        std::uint64_t size = extent.bytes.size();
        archive(extent.tile.x, extent.tile.y, extent.address, size);
        if (size > most_extent_bytes) throw BadArchive();
        extent.bytes.resize(size);
        for (std::size_t at = 0; at < size; at += block_bytes) {
            const std::span place = std::span(extent.bytes).subspan(at, std::min(block_bytes, size - at));
            const std::string_view block(reinterpret_cast<const char*>(place.data()), place.size());
            auto number = static_cast<std::uint32_t>(blocks.size());
            if (!archive.loads()) number = numbers.try_emplace(block, number).first->second;
            archive(number);
            if (number == blocks.size()) {
                archive.bytes(place);
                blocks.push_back(block);
            } else if (number > blocks.size() || blocks[number].size() != place.size()) {
                throw BadArchive();
            } else if (archive.loads()) {
                std::ranges::copy(bytes_in(blocks[number]), place.begin());
            }
        }
    }
}

}  // namespace

std::string flatten(const MemoryImage& image) {
    Archive archive;
    carry_image(const_cast<MemoryImage&>(image), archive);
    const std::vector<std::uint8_t> bytes = archive.take();
    return {bytes.begin(), bytes.end()};
}

MemoryImage unflatten(std::string_view flat) {
    Archive archive(bytes_in(flat));
    MemoryImage image;
    carry_image(image, archive);
    if (!archive.is_spent()) throw BadArchive();
    return image;
}

/// The size of the bytes, and then zlib's stream.
std::string deflated(std::string_view bytes) {
    const std::uint64_t size = bytes.size();
    uLongf room = compressBound(size);
    std::string file(sizeof size + room, 0);
    std::memcpy(file.data(), &size, sizeof size);
    if (compress2(reinterpret_cast<Bytef*>(&file[sizeof size]), &room, bytes_in(bytes).data(), size,
                  Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    file.resize(sizeof size + room);
    return file;
}

std::string inflated(std::string_view file) {
    Archive archive(bytes_in(file));
    std::uint64_t size = 0;
    archive(size);
    if (size > file.size() * best_deflation) throw BadArchive();
    std::string bytes(size, 0);
    const auto stream = bytes_in(file).subspan(sizeof size);
    uLongf length = size;
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, stream.data(), stream.size()) != Z_OK ||
        length != size)
        throw BadArchive();
    return bytes;
}

}  // namespace stripesim
