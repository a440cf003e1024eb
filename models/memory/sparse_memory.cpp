#include "models/memory/sparse_memory.hpp"

#include <algorithm>

namespace stripesim {

void SparseMemory::Fill::lay_over(std::uint64_t address, std::span<std::uint8_t> out) const {
    const std::uint64_t first = std::max(start, address);
    const std::uint64_t last = std::min(end, address + out.size());
    if (first >= last) return;
    const auto part = out.subspan(first - address, last - first);
    std::ranges::fill(part, std::uint8_t{0});
    contents(first - start, part);
}

void SparseMemory::read_unwritten(std::uint64_t address, std::span<std::uint8_t> out) const {
    std::ranges::fill(out, std::uint8_t{0});
    for (const Fill& fill : fills_) fill.lay_over(address, out);
}

void SparseMemory::fill(std::uint64_t address, std::uint64_t size, Contents contents) {
    std::erase_if(fills_, [&](const Fill& old) { return address <= old.start && old.end <= address + size; });
    fills_.push_back({address, address + size, std::move(contents)});
    for (const auto& [number, page] : pages_) fills_.back().lay_over(number * page_bytes, *page);
}

void SparseMemory::read(std::uint64_t address, std::span<std::uint8_t> out) const {
    while (!out.empty()) {
        const std::size_t offset = address % page_bytes;
        const auto part = out.first(std::min(out.size(), page_bytes - offset));
        if (const auto page = pages_.find(address / page_bytes); page != pages_.end()) {
            std::copy_n(page->second->data() + offset, part.size(), part.data());
        } else {
            read_unwritten(address, part);
        }
        address += part.size();
        out = out.subspan(part.size());
    }
}

void SparseMemory::write(std::uint64_t address, std::span<const std::uint8_t> data) {
    while (!data.empty()) {
        const std::size_t offset = address % page_bytes;
        const auto part = data.first(std::min(data.size(), page_bytes - offset));
        auto& page = pages_[address / page_bytes];
        if (!page) {
            page = std::make_unique_for_overwrite<Page>();
            if (part.size() < page_bytes) read_unwritten(address - offset, *page);
        }
        std::ranges::copy(part, page->data() + offset);
        address += part.size();
        data = data.subspan(part.size());
    }
}

}  // namespace stripesim
