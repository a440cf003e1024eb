#include "sim/scenario/host_buffers.hpp"

#include <algorithm>

namespace stripesim {
namespace {

struct BankPlace {
    NocCoord tile;
    /// Of the bank's first byte.
    std::uint64_t address = 0;
};

BankPlace place_of_bank(const FloorPlan& plan, const LaunchSetup& setup, BufferType type, int bank) {
    const auto index = static_cast<std::size_t>(bank);
    if (type == BufferType::l1) return {plan.to_noc(setup.l1_banks[index])};
    return {plan.banks()[index].ports.front(), plan.banks()[index].offset};
}

/// `out` is the buffer's part of this bank, from `offset`.
void copy_pages(const Buffer& buffer, int bank, std::uint64_t offset, std::span<std::uint8_t> out) {
    const std::uint64_t end = offset + out.size();
    for (std::uint64_t at = offset; at < end;) {
        const std::uint64_t within = at % buffer.aligned_page_size;
        const auto page = page_at(buffer, bank, buffer.address + at);
        if (page && within < buffer.page_size) {
            const std::uint64_t count = std::min(buffer.page_size - within, end - at);
            read_initial(buffer, *page * buffer.page_size + within, out.subspan(at - offset, count));
        }
        at += buffer.aligned_page_size - within;
    }
}

}  // namespace

void write_buffers(Host& host, const LaunchSetup& setup) {
    for (const Buffer& buffer : setup.buffers) {
        if (buffer.fill.kind == BufferFill::Kind::zeros) continue;
        const auto kept = std::make_shared<const Buffer>(buffer);
        for (const int bank : buffer.banks) {
            const auto [tile, address] = place_of_bank(host.chip().floor_plan(), setup, buffer.type, bank);
            host.fill(tile, address + buffer.address, static_cast<std::uint32_t>(bytes_per_bank(buffer)),
                      [kept, bank](std::uint64_t offset, std::span<std::uint8_t> out) {
                          copy_pages(*kept, bank, offset, out);
                      });
        }
    }
}

std::vector<std::uint8_t> read_buffer(Host& host, const LaunchSetup& setup, const Buffer& buffer) {
    std::vector<std::uint8_t> bytes(buffer.size());
    for (std::uint64_t page = 0; page < buffer.pages; ++page) {
        const PageAddress at = locate_page(buffer, page);
        const auto [tile, address] = place_of_bank(host.chip().floor_plan(), setup, buffer.type, at.bank);
        host.read(tile, address + at.address,
                  std::span(bytes).subspan(page * buffer.page_size, buffer.page_size));
    }
    return bytes;
}

}  // namespace stripesim
