#include "models/memory/sparse_memory.hpp"

#include <algorithm>

namespace stripesim {

void SparseMemory::read_initial(std::uint64_t address, std::span<std::uint8_t> out) const {
    if (initial_) {
        initial_(address, out);
    } else {
        std::ranges::fill(out, std::uint8_t{0});
    }
}

void SparseMemory::read(std::uint64_t address, std::span<std::uint8_t> out) const {
    while (!out.empty()) {
        const std::size_t offset = address % page_bytes;
        const auto part = out.first(std::min(out.size(), page_bytes - offset));
        if (const auto page = pages_.find(address / page_bytes); page != pages_.end()) {
            std::copy_n(page->second->data() + offset, part.size(), part.data());
        } else {
            read_initial(address, part);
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
            page = std::make_unique<Page>();
            read_initial(address - offset, *page);
        }
        std::ranges::copy(part, page->data() + offset);
        address += part.size();
        data = data.subspan(part.size());
    }
}

}  // namespace stripesim
