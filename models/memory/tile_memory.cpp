#include "models/memory/tile_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace stripesim {
namespace {

std::uint8_t* map_zero_pages(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return static_cast<std::uint8_t*>(pages);
}

bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t extent) {
    return offset <= extent && size <= extent - offset;
}

}  // namespace

TileMemory::TileMemory(std::uint32_t l1_bytes)
    : l1_bytes_(l1_bytes), bytes_(map_zero_pages(std::size_t{l1_bytes} + overlay_bytes)) {}

TileMemory::~TileMemory() { munmap(bytes_, std::size_t{l1_bytes_} + overlay_bytes); }

std::uint8_t* TileMemory::find(std::uint64_t address, std::uint64_t size) const {
    if (fits(address, size, l1_bytes_)) return bytes_ + address;
    if (fits(address - overlay_base, size, overlay_bytes)) return overlay().data() + (address - overlay_base);
    return nullptr;
}

void TileMemory::deliver(std::uint32_t address, std::span<const std::uint8_t> data) {
    if (data.empty()) return;
    std::memmove(find(address, data.size()), data.data(), data.size());
    if (listener_) listener_(address, static_cast<std::uint32_t>(data.size()));
}

}  // namespace stripesim
