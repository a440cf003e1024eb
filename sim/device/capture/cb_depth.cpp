#include "sim/device/capture/cb_depth.hpp"

#include <algorithm>
#include <cstring>

#include "sim/device/launch/kernel_area.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_cbs = 64;
/// A CB that DRAM is read into stays aligned for that on any chip.
constexpr std::uint64_t cb_alignment = 64;

/// A row of the host's table, and where it is.
struct CbRow {
    struct Words {
        std::uint32_t address, size, pages, page_size;
    } words;
    std::size_t write;
    int index;
};

/// The table is the one write of a tile whose rows are all blank or describe a CB. No release's launch
/// message is read for its place, since each has another layout.
std::vector<CbRow> rows_in(const MemoryImage& writes, std::size_t write) {
    const std::vector<std::uint8_t>& bytes = writes[write].bytes;
    const std::size_t count = bytes.size() / sizeof(CbRow::Words);
    if (bytes.size() % sizeof(CbRow::Words) != 0 || count > most_cbs) return {};
    std::vector<CbRow> rows;
    for (std::size_t index = 0; index < count; ++index) {
        CbRow row{{}, write, static_cast<int>(index)};
        std::memcpy(&row.words, &bytes[index * sizeof row.words], sizeof row.words);
        const auto [address, size, pages, page_size] = row.words;
        if ((address | size | pages | page_size) == 0) continue;
        if (address < KernelArea::end || pages == 0 || size / pages != page_size || page_size == 0) return {};
        rows.push_back(row);
    }
    return rows;
}

/// CBs lie above the kernels, and tensors come down from the top of L1.
std::uint32_t lowest_tensor(const std::vector<Allocation>& allocations, std::uint32_t otherwise) {
    for (const Allocation& buffer : allocations) {
        if (!buffer.in_dram && buffer.address >= KernelArea::end)
            otherwise = std::min(otherwise, buffer.address);
    }
    return otherwise;
}

/// Without the allocator's word, any CB may lie over a tensor.
std::vector<CbRow> movable_rows(const CapturedLaunch& launch) {
    std::vector<CbRow> rows;
    const std::uint32_t limit = launch.allocations ? lowest_tensor(*launch.allocations, ~0U) : 0;
    for (std::size_t write = 0; write < launch.host_writes.size(); ++write) {
        for (const CbRow& row : rows_in(launch.host_writes, write)) {
            if (row.words.address < limit) rows.push_back(row);
        }
    }
    return rows;
}

}  // namespace

std::map<int, std::uint32_t> movable_cbs(const CapturedLaunch& launch) {
    std::map<int, std::uint32_t> sizes;
    for (const CbRow& row : movable_rows(launch))
        sizes[row.index] = std::max(sizes[row.index], row.words.size);
    return sizes;
}

/// A CB moves alike on every core, since kernels take another core's to be where their own is.
void deepen_cbs(CapturedLaunch& launch, const std::map<int, std::uint32_t>& factors, std::uint32_t l1_bytes) {
    const std::vector<CbRow> rows = movable_rows(launch);
    // By a core's table and the address in it.
    std::map<std::pair<std::size_t, std::uint32_t>, std::uint32_t> shared_factors;
    std::map<std::uint32_t, std::uint64_t> growth;
    for (const CbRow& row : rows) {
        std::uint32_t& factor = shared_factors[{row.write, row.words.address}];
        factor = std::max(factor, factors.contains(row.index) ? factors.at(row.index) : 1);
        const std::uint64_t more = std::uint64_t{row.words.size} * (factor - 1);
        std::uint64_t& most = growth[row.words.address];
        most = std::max(most, (more + cb_alignment - 1) / cb_alignment * cb_alignment);
    }
    const std::uint32_t limit = launch.allocations ? lowest_tensor(*launch.allocations, l1_bytes) : 0;
    for (CbRow row : rows) {
        const std::uint32_t factor = shared_factors.at({row.write, row.words.address});
        std::uint64_t address = row.words.address;
        for (auto below = growth.begin(); below->first < row.words.address; ++below) address += below->second;
        if (address + std::uint64_t{row.words.size} * factor > limit)
            throw InputError("the deeper CBs do not fit in L1");
        row.words = {static_cast<std::uint32_t>(address), row.words.size * factor, row.words.pages * factor,
                     row.words.page_size};
        std::memcpy(
            &launch.host_writes[row.write].bytes[static_cast<std::size_t>(row.index) * sizeof row.words],
            &row.words, sizeof row.words);
    }
}

}  // namespace stripesim
