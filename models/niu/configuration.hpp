#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/registers.hpp"

namespace stripesim {

class Archive;

/// An NIU's and its router's configuration registers, and the coordinate translation that they set. They
/// start as ARC's firmware leaves them: translating as the floor plan says, with broadcasts for live Tensix
/// only.
class NiuConfiguration {
public:
    NiuConfiguration(const NiuRegisterMap& map, const FloorPlan& floor_plan, int noc, NocCoord tile);

    /// Registers are numbered in words, from `niu::first_configuration`.
    std::optional<std::uint32_t> load(std::uint32_t index) const;
    bool can_store(std::uint32_t index, std::uint32_t value) const;
    void store(std::uint32_t index, std::uint32_t value);

    /// The tile that these coordinates of a command reach; nothing if they are off the grid.
    std::optional<NocCoord> tile_at(TranslatedCoord at) const;
    /// Whether these packed coordinates are this NIU's own.
    bool is_here(std::uint32_t packed) const;
    /// A tile as this NoC numbers it without translation.
    TranslatedCoord raw(NocCoord tile) const { return floor_plan_.to_raw(tile, noc_); }
    bool takes_broadcasts() const;

    void carry(Archive& archive);

private:
    enum class Table : std::uint8_t { x, y };

    std::uint32_t first_word_of(Table table) const;
    bool is_translation(std::uint32_t index) const;
    std::uint32_t boot_table_word(Table table, std::uint32_t word) const;
    int entry(Table table, int line) const;

    const niu::Layout& layout_;
    const FloorPlan& floor_plan_;
    int noc_;
    NocCoord tile_;
    std::array<std::uint32_t, niu::configuration_count> words_{};
    /// Until a table is written, the floor plan stands for them: it also knows which entries name nothing.
    bool own_tables_ = false;
};

}  // namespace stripesim
