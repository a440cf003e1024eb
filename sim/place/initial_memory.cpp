#include "sim/place/initial_memory.hpp"

#include <algorithm>

#include "models/floor_plan/floor_plan.hpp"

namespace stripesim {
namespace {

/// The part of a buffer that lies in one bank.
struct BankExtent {
    const Buffer* buffer;
    int bank;
    /// Where the bank starts in the memory that holds it, and where the buffer starts and ends.
    std::uint64_t bank_offset;
    std::uint64_t start;
    std::uint64_t end;
};

void add_extents(std::vector<BankExtent>& extents, const Program& program, BufferType type, int bank,
                 std::uint64_t offset) {
    for (const Buffer& buffer : program.buffers) {
        if (buffer.type != type || buffer.fill.kind == BufferFill::Kind::zeros) continue;
        if (std::ranges::find(buffer.banks, bank) == buffer.banks.end()) continue;
        const std::uint64_t start = offset + buffer.address;
        extents.push_back({&buffer, bank, offset, start, start + bytes_per_bank(buffer)});
    }
}

/// `out` is the memory from `address`.
void copy_pages(const BankExtent& extent, std::uint64_t address, std::span<std::uint8_t> out) {
    const Buffer& buffer = *extent.buffer;
    const std::uint64_t end = std::min(extent.end, address + out.size());
    for (std::uint64_t at = std::max(extent.start, address); at < end;) {
        const std::uint64_t within = (at - extent.start) % buffer.aligned_page_size;
        const auto page = page_at(buffer, extent.bank, at - extent.bank_offset);
        if (page && within < buffer.page_size) {
            const std::uint64_t count = std::min(buffer.page_size - within, end - at);
            read_initial(buffer, *page * buffer.page_size + within, out.subspan(at - address, count));
        }
        at += buffer.aligned_page_size - within;
    }
}

}  // namespace

SparseMemory::InitialContents initial_dram(const Program& program, int group) {
    const FloorPlan plan(program.chip.floor_plan);
    std::vector<BankExtent> extents;
    int number = 0;
    for (const DramBank& bank : plan.banks()) {
        if (bank.group == group) add_extents(extents, program, BufferType::dram, number, bank.offset);
        ++number;
    }
    return [extents](std::uint64_t address, std::span<std::uint8_t> out) {
        std::ranges::fill(out, std::uint8_t{0});
        for (const BankExtent& extent : extents) copy_pages(extent, address, out);
    };
}

void load_l1_buffers(const Program& program, LogicalCoord core, std::span<std::uint8_t> l1) {
    const auto bank = std::ranges::find(program.l1_banks, core) - program.l1_banks.begin();
    std::vector<BankExtent> extents;
    add_extents(extents, program, BufferType::l1, static_cast<int>(bank), 0);
    for (const BankExtent& extent : extents) copy_pages(extent, 0, l1);
}

}  // namespace stripesim
