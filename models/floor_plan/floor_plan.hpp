#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/floor_plan/floor_plan_spec.hpp"

namespace stripesim {

enum class TileKind { tensix, fused_tensix, dram, fused_dram, other };

/// A DRAM bank as a program sees it, numbered after harvesting.
struct DramBank {
    int group = 0;
    /// Added to every address in this bank to give the address in its group.
    std::uint64_t offset = 0;
    std::vector<NocCoord> ports;
};

/// What stands where on one chip, after harvesting, and the three ways of naming a tile.
class FloorPlan {
public:
    /// The spec must be consistent: the preset loader checks that.
    explicit FloorPlan(FloorPlanSpec spec);

    const FloorPlanSpec& spec() const { return spec_; }
    int width() const { return spec_.width; }
    int height() const { return spec_.height; }
    int tile_count() const { return spec_.width * spec_.height; }
    std::size_t index(NocCoord tile) const {
        const int position = tile.y * spec_.width + tile.x;
        return static_cast<std::size_t>(position);
    }
    TileKind kind(NocCoord tile) const { return kinds_[index(tile)]; }

    /// The logical grid is every live Tensix.
    int logical_width() const { return static_cast<int>(live_columns_.size()); }
    int logical_height() const { return static_cast<int>(live_rows_.size()); }
    bool contains(LogicalCoord core) const;
    /// The part of it, from (0,0), that dispatch leaves to kernels and L1 buffers.
    int kernel_width() const { return logical_width() - dispatch_lines_[0]; }
    int kernel_height() const { return logical_height() - dispatch_lines_[1]; }

    /// `core` must be on the grid.
    NocCoord to_noc(LogicalCoord core) const;
    std::optional<LogicalCoord> to_logical(NocCoord tile) const;
    /// What an NIU of this NoC is given to reach the tile. The NoC matters only for a tile that has no
    /// translation, such as Wormhole's DRAM.
    TranslatedCoord to_translated(NocCoord tile, int noc = 0) const;
    /// The tile that it reaches with these coordinates; nothing if they are off the grid.
    std::optional<NocCoord> to_noc(TranslatedCoord translated, int noc = 0) const;
    /// The same for an NIU that does not translate. NoC 1 counts from the opposite corner.
    TranslatedCoord to_raw(NocCoord tile, int noc) const {
        return noc == 0 ? TranslatedCoord{tile.x, tile.y}
                        : TranslatedCoord{width() - 1 - tile.x, height() - 1 - tile.y};
    }
    std::optional<NocCoord> from_raw(TranslatedCoord raw, int noc) const;

    const std::vector<DramBank>& banks() const { return banks_; }
    /// Whether these bytes of a DRAM group all lie in the part of one bank that a program may use.
    bool dram_holds(std::uint64_t address, std::uint64_t size) const {
        return address / spec_.bank_stride_bytes < static_cast<std::uint64_t>(spec_.banks_per_group) &&
               address % spec_.bank_stride_bytes + size <= spec_.bank_bytes;
    }
    /// The same for all of the group's memory.
    bool group_holds(std::uint64_t address, std::uint64_t size) const {
        return address + size <= spec_.bank_stride_bytes * static_cast<std::uint64_t>(spec_.banks_per_group);
    }
    /// The DRAM group that an endpoint belongs to.
    std::optional<int> group_at(NocCoord tile) const;
    /// The port that the tt-metal table of this name gives. The table must exist.
    int table_port(const std::string& table, int bank, int noc) const;

private:
    void place_tensix();
    void place_dram();
    void place_pcie();
    std::vector<int> groups_in_translated_order() const;
    bool translates_past_die() const { return spec_.translated_columns.front() >= width(); }
    std::optional<NocCoord> by_separate_axes(TranslatedCoord translated, int noc) const;
    TranslatedCoord mirrored_if_raw(TranslatedCoord at, int noc) const;

    FloorPlanSpec spec_;
    std::vector<int> live_columns_;
    std::vector<int> live_rows_;
    std::array<int, 2> dispatch_lines_{};
    std::vector<TileKind> kinds_;
    std::vector<TranslatedCoord> translated_;
    std::vector<std::optional<NocCoord>> by_translated_;
    std::vector<DramBank> banks_;
};

}  // namespace stripesim
