#pragma once

#include <string>
#include <vector>

#include "sim/machine/launch_setup.hpp"
#include "sim/observe/checker/shadow.hpp"

namespace stripesim {

/// A circular buffer, or a buffer's part of one bank.
struct Region {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    const CircularBuffer* cb = nullptr;
    const Buffer* buffer = nullptr;
    /// For a buffer, its number for this bank.
    int bank = 0;

    bool holds(std::uint64_t address) const { return begin <= address && address < end; }
    /// Such as "CB 3" or "buffer 'weights'".
    std::string name() const;
};

/// What the program has put where, in each L1 and each DRAM group.
class MemoryMap {
public:
    MemoryMap(const LaunchSetup& setup, const FloorPlan& floor_plan);

    /// The tile must be a Tensix or a DRAM endpoint.
    Space space_of(NocCoord tile) const { return spaces_[floor_plan_.index(tile)]; }
    NocCoord tile_of(Space l1) const {
        return {static_cast<int>(l1) % floor_plan_.width(), static_cast<int>(l1) / floor_plan_.width()};
    }
    bool is_dram(Space space) const { return space >= spaces_.size(); }

    const std::vector<Region>& regions(Space space) const { return regions_[space]; }
    /// Null if there is none. Of regions that overlap, such as a CB over a buffer, the one that ends last.
    const Region* find(Space space, std::uint64_t address) const;
    /// The first region that any of the range lies in, or null.
    const Region* first_in(Space space, std::uint64_t begin, std::uint64_t end) const;
    /// Whether another region overlaps this one.
    bool is_shared(Space space, const Region& region) const;
    /// Null if the core has no such CB.
    const Region* cb(Space space, std::uint32_t index) const;
    /// Where the buffer is, or would be, in the bank that holds this address.
    Region buffer_at(const Buffer& buffer, Space space, std::uint64_t address) const;

    /// Such as "CB 3" or "L1 address 0x1a000", with the core's name unless it is `home`.
    std::string describe(Space space, std::uint64_t address, NocCoord home) const;

private:
    void add(Space space, const Region& region) { regions_[space].push_back(region); }

    const FloorPlan& floor_plan_;
    std::vector<Space> spaces_;
    std::vector<int> l1_bank_;
    std::vector<std::uint64_t> bytes_per_bank_;
    const Buffer* first_buffer_;
    std::vector<std::vector<Region>> regions_;
    /// By space and CB index, a position in `regions_` or -1.
    std::vector<std::vector<int>> cbs_;
};

}  // namespace stripesim
