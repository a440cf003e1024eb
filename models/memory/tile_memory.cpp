#include "models/memory/tile_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace stripesim {
namespace {

constexpr std::uint32_t pages_acked_offset = 0x20;
constexpr std::uint32_t pages_received_offset = 0x28;

std::span<std::uint8_t> map_zero_pages(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return {static_cast<std::uint8_t*>(pages), size};
}

bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t extent) {
    return offset <= extent && size <= extent - offset;
}

}  // namespace

TileMemory::TileMemory(std::uint32_t l1_bytes) : l1_(map_zero_pages(l1_bytes)) {}

TileMemory::~TileMemory() { munmap(l1_.data(), l1_.size()); }

std::optional<std::size_t> TileMemory::counter_at(std::uint64_t offset) {
    const std::uint64_t word = offset % stream_bytes / 4 * 4;
    if (offset >= overlay_bytes || (word != pages_acked_offset && word != pages_received_offset))
        return std::nullopt;
    return 2 * (offset / stream_bytes) + (word == pages_received_offset ? 1 : 0);
}

std::uint8_t* TileMemory::find(std::uint64_t address, std::uint64_t size) {
    if (fits(address, size, l1_.size())) return l1_.data() + address;
    const auto counter = counter_at(address - overlay_base);
    if (!counter || !fits(address % 4, size, 4)) return nullptr;
    return reinterpret_cast<std::uint8_t*>(&counters_[*counter]) + address % 4;
}

void TileMemory::deliver(std::uint32_t address, std::span<const std::uint8_t> data) {
    if (data.empty()) return;
    std::memmove(find(address, data.size()), data.data(), data.size());
    if (listener_) listener_(address, static_cast<std::uint32_t>(data.size()));
}

std::optional<std::uint32_t> TileMemory::load(std::uint32_t offset, Cycle /*cycle*/) const {
    const auto counter = counter_at(offset);
    return counter ? std::optional(counters_[*counter]) : std::nullopt;
}

StoreKind TileMemory::store_kind(std::uint32_t offset, std::uint32_t /*value*/) const {
    return counter_at(offset) ? StoreKind::shared : StoreKind::unmodelled;
}

std::optional<TransferFault> TileMemory::store(std::uint32_t offset, std::uint32_t value, Cycle /*cycle*/,
                                               Issuer /*issuer*/) {
    counters_[counter_at(offset).value()] = value;
    return std::nullopt;
}

}  // namespace stripesim
