#include "sim/observe/checker/memory_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/observe/names.hpp"

namespace stripesim {

std::string Region::name() const {
    return cb != nullptr          ? fmt::format("CB {}", cb->index)
           : buffer->name.empty() ? fmt::format("the buffer at {:#x}", buffer->address)
                                  : fmt::format("buffer '{}'", buffer->name);
}

MemoryMap::MemoryMap(const LaunchSetup& setup, const FloorPlan& floor_plan)
    : floor_plan_(floor_plan),
      spaces_(static_cast<std::size_t>(floor_plan.tile_count())),
      l1_bank_(spaces_.size(), -1),
      first_buffer_(setup.buffers.data()),
      regions_(spaces_.size() + floor_plan.spec().dram_groups.size()),
      cbs_(regions_.size()) {
    for (Space space = 0; space < spaces_.size(); ++space) spaces_[space] = space;
    for (auto space = static_cast<Space>(spaces_.size()); const auto& group : floor_plan.spec().dram_groups) {
        for (const NocCoord endpoint : group) spaces_[floor_plan.index(endpoint)] = space;
        ++space;
    }
    for (int bank = 0; const LogicalCoord core : setup.l1_banks)
        l1_bank_[space_of(floor_plan.to_noc(core))] = bank++;

    for (const CircularBuffer& cb : setup.cbs) {
        const auto index = static_cast<std::size_t>(cb.index);
        for (const LogicalCoord core : cb.cores) {
            const Space space = space_of(floor_plan.to_noc(core));
            cbs_[space].resize(std::max(cbs_[space].size(), index + 1), -1);
            cbs_[space][index] = static_cast<int>(regions_[space].size());
            add(space, {cb.address, std::uint64_t{cb.address} + cb.total_size, &cb});
        }
    }
    for (const Buffer& buffer : setup.buffers) {
        bytes_per_bank_.push_back(bytes_per_bank(buffer));
        for (const int bank : buffer.banks) {
            const auto index = static_cast<std::size_t>(bank);
            const bool dram = buffer.type == BufferType::dram;
            const Space space = space_of(dram ? floor_plan.banks()[index].ports[0]
                                              : floor_plan.to_noc(setup.l1_banks[index]));
            add(space, buffer_at(buffer, space, dram ? floor_plan.banks()[index].offset : 0));
        }
    }
}

Region MemoryMap::buffer_at(const Buffer& buffer, Space space, std::uint64_t address) const {
    Region region{.begin = buffer.address, .buffer = &buffer, .bank = is_dram(space) ? -1 : l1_bank_[space]};
    for (int bank = 0; is_dram(space) && bank < std::ssize(floor_plan_.banks()); ++bank) {
        const DramBank& dram = floor_plan_.banks()[static_cast<std::size_t>(bank)];
        if (space_of(dram.ports[0]) != space || address - dram.offset >= floor_plan_.spec().bank_bytes)
            continue;
        region.begin += dram.offset;
        region.bank = bank;
    }
    region.end = region.begin + bytes_per_bank_[static_cast<std::size_t>(&buffer - first_buffer_)];
    return region;
}

const Region* MemoryMap::find(Space space, std::uint64_t address) const {
    const Region* found = nullptr;
    for (const Region& region : regions_[space]) {
        if (region.holds(address) && (found == nullptr || region.end > found->end)) found = &region;
    }
    return found;
}

const Region* MemoryMap::first_in(Space space, std::uint64_t begin, std::uint64_t end) const {
    const Region* found = nullptr;
    for (const Region& region : regions_[space]) {
        if (region.begin < end && begin < region.end && (found == nullptr || region.begin < found->begin))
            found = &region;
    }
    return found;
}

bool MemoryMap::is_shared(Space space, const Region& region) const {
    return std::ranges::any_of(regions_[space], [&](const Region& other) {
        return &other != &region && other.begin < region.end && region.begin < other.end;
    });
}

const Region* MemoryMap::cb(Space space, std::uint32_t index) const {
    if (index >= cbs_[space].size() || cbs_[space][index] < 0) return nullptr;
    return &regions_[space][static_cast<std::size_t>(cbs_[space][index])];
}

std::string MemoryMap::describe(Space space, std::uint64_t address, NocCoord home) const {
    const Region* region = find(space, address);
    std::string text = region != nullptr
                           ? region->name()
                           : fmt::format("{} address {:#x}", is_dram(space) ? "DRAM" : "L1", address);
    if (is_dram(space) || space == space_of(home)) return text;
    const auto core = floor_plan_.to_logical(tile_of(space));
    return core ? text + " on core " + name_of(*core) : text;
}

}  // namespace stripesim
