#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "sim/machine/page_slots.hpp"
#include "sim/scenario/place/buffer_steps.hpp"
#include "sim/scenario/place/memory_map.hpp"
#include "sim/scenario/place/place.hpp"

namespace stripesim {
namespace {

/// Leaves the bottom of DRAM empty, so that a kernel which forgets a base address misses every buffer.
constexpr std::int64_t first_allocated_dram_address = 1 << 20;

struct BankStretch {
    std::int64_t start;
    std::int64_t end;
};

class BufferAllocator {
public:
    explicit BufferAllocator(const ChipSpec& chip)
        : chip_(chip), dram_gaps_{usable(BufferType::dram)}, l1_gaps_{usable(BufferType::l1)} {}

    void put_at_address(Buffer& buffer, const Field& field) {
        const std::uint32_t alignment =
            buffer.type == BufferType::dram ? chip_.dram.read_alignment : chip_.tensix.l1_alignment;
        const auto address = field.integer<std::int64_t>(0, 0xFFFFFFFF);
        const BankStretch range{address, address + size_of(buffer)};
        const BankStretch memory = usable(buffer.type);
        if (range.start < memory.start || range.end > memory.end) {
            field.fail(fmt::format(
                "the buffer takes {} bytes of each bank from {:#x}; it must lie between {:#x} and {:#x}",
                size_of(buffer), address, memory.start, memory.end));
        }
        if (address % alignment != 0) field.expected(fmt::format("a multiple of {}", alignment));
        for (const Buffer* other : placed_) {
            if (!overlaps(range, buffer.type, *other)) continue;
            if (std::ranges::find_first_of(buffer.banks, other->banks) == buffer.banks.end()) continue;
            field.fail(fmt::format("the buffer overlaps '{}', which lies from {:#x} to {:#x}", other->name,
                                   other->address, range_of(*other).end));
        }
        put(buffer, address);
    }

    /// As tt-metal does: DRAM upward and L1 downward, with a range taken in every bank at once.
    void allocate(Buffer& buffer, const Field& table) {
        const bool upward = buffer.type == BufferType::dram;
        const std::int64_t alignment = std::max(chip_.dram.read_alignment, chip_.tensix.l1_alignment);
        const std::int64_t size = size_of(buffer);
        std::optional<std::int64_t> found;
        for (const BankStretch gap : gaps(buffer.type)) {
            const std::int64_t lowest =
                upward ? std::max(gap.start, first_allocated_dram_address) : gap.start;
            const std::int64_t start =
                (upward ? lowest + alignment - 1 : gap.end - size) / alignment * alignment;
            if (start < lowest || start + size > gap.end) continue;
            found = start;
            if (upward) break;
        }
        if (!found) table.fail(no_room(buffer));
        put(buffer, *found);
    }

private:
    /// Saturates, since shapes can multiply out to more than 64 bits hold.
    static std::int64_t size_of(const Buffer& buffer) {
        constexpr std::uint64_t most_slots = std::uint64_t{1} << 32;
        return static_cast<std::int64_t>(std::min(slots_per_bank(buffer), most_slots) *
                                         buffer.aligned_page_size);
    }
    static BankStretch range_of(const Buffer& buffer) {
        return {buffer.address, buffer.address + size_of(buffer)};
    }
    static bool overlaps(BankStretch range, BufferType type, const Buffer& other) {
        return other.type == type && range.start < range_of(other).end && other.address < range.end;
    }

    BankStretch usable(BufferType type) const {
        if (type == BufferType::l1) return {chip_.tensix.first_free_address, chip_.tensix.l1_bytes};
        return {0, static_cast<std::int64_t>(chip_.floor_plan.bank_bytes)};
    }

    std::vector<BankStretch>& gaps(BufferType type) {
        return type == BufferType::dram ? dram_gaps_ : l1_gaps_;
    }

    void put(Buffer& buffer, std::int64_t address) {
        buffer.address = static_cast<std::uint32_t>(address);
        placed_.push_back(&buffer);
        const BankStretch taken = range_of(buffer);
        std::vector<BankStretch> left;
        for (const BankStretch gap : gaps(buffer.type)) {
            if (gap.start < taken.start) left.push_back({gap.start, std::min(gap.end, taken.start)});
            if (gap.end > taken.end) left.push_back({std::max(gap.start, taken.end), gap.end});
        }
        gaps(buffer.type) = std::move(left);
    }

    std::string no_room(const Buffer& buffer) const {
        const BankStretch memory = usable(buffer.type);
        std::vector<MemoryRegion> regions;
        for (const Buffer* other : placed_) {
            if (other->type == buffer.type) regions.push_back(region_of(*other));
        }
        return fmt::format(
            "the buffer does not fit: it needs {} bytes in each {}, and the limit for all buffers is {}{}",
            size_of(buffer), buffer.type == BufferType::l1 ? "core's L1" : "DRAM bank",
            memory.end - memory.start, memory_map(regions));
    }

    const ChipSpec& chip_;
    std::vector<const Buffer*> placed_;
    /// What is free in every bank, by address.
    std::vector<BankStretch> dram_gaps_;
    std::vector<BankStretch> l1_gaps_;
};

}  // namespace

void allocate_buffers(const std::vector<Field>& tables, Placement& placement) {
    BufferAllocator allocator(placement.program.chip);
    for (const bool has_address : {true, false}) {
        for (std::size_t k = 0; k < tables.size(); ++k) {
            if (tables[k].has("address") != has_address) continue;
            Buffer& buffer = placement.program.buffers[k];
            if (has_address) {
                allocator.put_at_address(buffer, tables[k].at("address"));
            } else {
                allocator.allocate(buffer, tables[k]);
            }
            placement.scope.set(buffer.name, buffer_fields(buffer));
        }
    }
}

}  // namespace stripesim
