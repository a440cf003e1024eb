#include "models/memory/tile_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace stripesim {
namespace {

std::span<std::uint8_t> map_zero_pages(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return {static_cast<std::uint8_t*>(pages), size};
}

bool is_in_one_register(std::uint64_t address, std::uint64_t size) {
    return address >= TileMemory::first_register && address >> 32U == 0 && address % 4 + size <= 4;
}

}  // namespace

TileMemory::TileMemory(std::uint32_t l1_bytes, const StreamLayout& streams)
    : pages_(map_zero_pages(std::size_t{overlay_bytes} + l1_bytes)),
      l1_(pages_.subspan(overlay_bytes)),
      overlay_(streams, {reinterpret_cast<std::uint32_t*>(pages_.data()), overlay_bytes / 4}) {}

TileMemory::~TileMemory() { munmap(pages_.data(), pages_.size()); }

bool TileMemory::can_fetch(std::uint64_t address, std::uint64_t size) const {
    return find(address, size) != nullptr ||
           (is_in_one_register(address, size) && registers_->load(static_cast<std::uint32_t>(address) & ~3U));
}

bool TileMemory::can_deliver(std::uint64_t address, std::uint64_t size) const {
    return find(address, size) != nullptr || (size == 4 && is_in_one_register(address, size) &&
                                              registers_->can_store(static_cast<std::uint32_t>(address)));
}

void TileMemory::fetch(std::uint32_t address, std::span<std::uint8_t> out) const {
    if (address >= first_register) {
        std::uint32_t word = registers_->load(address & ~3U).value() >> (8 * (address % 4));
        for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(std::exchange(word, word >> 8U));
        return;
    }
    const auto rest = l1_.subspan(std::min<std::size_t>(address, l1_.size()));
    const std::size_t held = std::min(out.size(), rest.size());
    use_.read(address, held);
    std::copy_n(rest.begin(), held, out.begin());
    std::ranges::fill(out.subspan(held), std::uint8_t{0});
}

void TileMemory::deliver(std::uint32_t address, std::span<const std::uint8_t> data) {
    if (data.empty()) return;
    if (address >= first_register) {
        std::uint32_t word = 0;
        std::memcpy(&word, data.data(), sizeof word);
        registers_->store(address, word);
    } else {
        use_.write(address, data.size());
        std::memmove(&l1_[address], data.data(), data.size());
    }
    if (listener_) listener_(address, static_cast<std::uint32_t>(data.size()));
}

std::optional<std::uint32_t> TileMemory::load(std::uint32_t offset, Cycle /*cycle*/) const {
    return overlay_.load(offset);
}

StoreKind TileMemory::store_kind(std::uint32_t offset, std::uint32_t /*value*/) const {
    return overlay_.can_store(offset) ? StoreKind::shared : StoreKind::unmodelled;
}

std::optional<TransferFault> TileMemory::store(std::uint32_t offset, std::uint32_t value, Cycle /*cycle*/,
                                               Issuer /*issuer*/) {
    if (const auto other = overlay_.store(offset, value); other && listener_)
        listener_(overlay_base + *other, 4);
    return std::nullopt;
}

}  // namespace stripesim
