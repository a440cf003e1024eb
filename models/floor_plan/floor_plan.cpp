#include "models/floor_plan/floor_plan.hpp"

#include <algorithm>
#include <numeric>

namespace stripesim {
namespace {

/// An NIU's coordinate fields are six bits wide.
constexpr int translated_extent = 64;

std::size_t translated_index(TranslatedCoord at) {
    const int index = at.y * translated_extent + at.x;
    return static_cast<std::size_t>(index);
}

std::optional<int> position_in(const std::vector<int>& lines, int line) {
    const auto found = std::ranges::find(lines, line);
    if (found == lines.end()) return std::nullopt;
    return static_cast<int>(found - lines.begin());
}

std::vector<int> live_lines(std::vector<int> lines, const std::vector<int>& fused) {
    std::erase_if(lines, [&](int line) { return position_in(fused, line).has_value(); });
    return lines;
}

std::vector<int> fused_last(std::vector<int> lines, const std::vector<int>& fused) {
    std::stable_partition(lines.begin(), lines.end(), [&](int line) { return !position_in(fused, line); });
    return lines;
}

/// The line of the die that a translated one past the die stands for. The lines with no Tensix come just
/// before those with.
std::optional<int> line_past_die(int line, int extent, const std::vector<int>& tensix,
                                 const std::vector<int>& fused, const std::vector<int>& translated) {
    if (const auto position = position_in(translated, line))
        return fused_last(tensix, fused)[static_cast<std::size_t>(*position)];
    int name = translated.front() - (extent - static_cast<int>(tensix.size()));
    for (int other = 0; other < extent; ++other) {
        if (!position_in(tensix, other) && name++ == line) return other;
    }
    return std::nullopt;
}

}  // namespace

FloorPlan::FloorPlan(FloorPlanSpec spec)
    : spec_(std::move(spec)),
      live_columns_(live_lines(spec_.tensix_columns, spec_.harvested_columns)),
      live_rows_(live_lines(spec_.tensix_rows, spec_.harvested_rows)),
      kinds_(static_cast<std::size_t>(tile_count()), TileKind::other),
      by_translated_(std::size_t{translated_extent} * translated_extent) {
    if (spec_.dispatch_lines.contains(spec_.dispatch))
        dispatch_lines_ = spec_.dispatch_lines.at(spec_.dispatch);
    // Coordinates that no translation claims pass through unchanged.
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            translated_.push_back({x, y});
            by_translated_[translated_index({x, y})] = NocCoord{x, y};
        }
    }
    place_tensix();
    place_dram();
    place_pcie();
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            const NocCoord tile{x, y};
            if (kind(tile) != TileKind::other) by_translated_[translated_index(to_translated(tile))] = tile;
        }
    }
}

void FloorPlan::place_tensix() {
    const auto columns = fused_last(spec_.tensix_columns, spec_.harvested_columns);
    const auto rows = fused_last(spec_.tensix_rows, spec_.harvested_rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::size_t tile = index({columns[column], rows[row]});
            const bool live = column < live_columns_.size() && row < live_rows_.size();
            kinds_[tile] = live ? TileKind::tensix : TileKind::fused_tensix;
            translated_[tile] = {spec_.translated_columns[column], spec_.translated_rows[row]};
        }
    }
}

/// The intact DRAM column comes first. The fused group and its twin in the other column each go last in
/// theirs.
std::vector<int> FloorPlan::groups_in_translated_order() const {
    std::vector<int> groups(spec_.dram_groups.size());
    std::iota(groups.begin(), groups.end(), 0);
    if (!spec_.harvested_bank) return groups;
    const int fused = *spec_.harvested_bank;
    const int per_column = static_cast<int>(groups.size()) / 2;
    std::ranges::stable_sort(groups, {}, [&](int group) {
        return std::pair{group / per_column == fused / per_column, group % per_column == fused % per_column};
    });
    return groups;
}

void FloorPlan::place_dram() {
    const auto groups = groups_in_translated_order();
    const int per_column = static_cast<int>(groups.size()) / 2;
    for (int position = 0; const int group : groups) {
        const auto& ports = spec_.dram_groups[static_cast<std::size_t>(group)];
        const bool fused = group == spec_.harvested_bank;
        const int port_count = static_cast<int>(ports.size());
        for (int port = 0; const NocCoord tile : ports) {
            kinds_[index(tile)] = fused ? TileKind::fused_dram : TileKind::dram;
            if (const auto origin = spec_.translated_dram_origin) {
                translated_[index(tile)] = {origin->x + position / per_column,
                                            origin->y + port_count * (position % per_column) + port};
            }
            ++port;
        }
        for (int view = 0; !fused && view < spec_.banks_per_group; ++view) {
            banks_.push_back({group, static_cast<std::uint64_t>(view) * spec_.bank_stride_bytes, ports});
        }
        ++position;
    }
}

/// A chip file that reshapes a preset's die may leave no room where the preset has it. That chip has none.
void FloorPlan::place_pcie() {
    std::optional<NocCoord>& pcie = spec_.pcie;
    if (pcie && (pcie->x >= width() || pcie->y >= height() || kind(*pcie) != TileKind::other)) pcie.reset();
    if (!pcie || !spec_.translated_pcie) return;
    translated_[index(*pcie)] = *spec_.translated_pcie;
    by_translated_[translated_index(*spec_.translated_pcie)] = pcie;
}

bool FloorPlan::contains(LogicalCoord core) const {
    return core.x >= 0 && core.x < logical_width() && core.y >= 0 && core.y < logical_height();
}

NocCoord FloorPlan::to_noc(LogicalCoord core) const {
    return {live_columns_.at(static_cast<std::size_t>(core.x)),
            live_rows_.at(static_cast<std::size_t>(core.y))};
}

std::optional<LogicalCoord> FloorPlan::to_logical(NocCoord tile) const {
    const auto x = position_in(live_columns_, tile.x);
    const auto y = position_in(live_rows_, tile.y);
    if (!x || !y) return std::nullopt;
    return LogicalCoord{*x, *y};
}

/// Where the translated columns lie past the die's own, as on Wormhole, coordinates on the die stay raw, and
/// NoC 1 counts those from the opposite corner.
TranslatedCoord FloorPlan::mirrored_if_raw(TranslatedCoord at, int noc) const {
    const bool raw = translates_past_die() && at.x < width() && at.y < height();
    return raw && noc == 1 ? TranslatedCoord{width() - 1 - at.x, height() - 1 - at.y} : at;
}

TranslatedCoord FloorPlan::to_translated(NocCoord tile, int noc) const {
    return mirrored_if_raw(translated_[index(tile)], noc);
}

std::optional<NocCoord> FloorPlan::to_noc(TranslatedCoord translated, int noc) const {
    const auto in_range = [](int value) { return value >= 0 && value < translated_extent; };
    if (!in_range(translated.x) || !in_range(translated.y)) return std::nullopt;
    if (const auto& tile = by_translated_[translated_index(mirrored_if_raw(translated, noc))]) return tile;
    return translates_past_die() ? by_separate_axes(translated, noc) : std::nullopt;
}

/// Wormhole translates x and y apart, so either may be raw, and DRAM has translated names too.
std::optional<NocCoord> FloorPlan::by_separate_axes(TranslatedCoord translated, int noc) const {
    const TranslatedCoord raw = to_raw({translated.x, translated.y}, noc);
    const auto x = translated.x < width() ? raw.x
                                          : line_past_die(translated.x, width(), spec_.tensix_columns,
                                                          spec_.harvested_columns, spec_.translated_columns);
    const auto y = translated.y < height() ? raw.y
                                           : line_past_die(translated.y, height(), spec_.tensix_rows,
                                                           spec_.harvested_rows, spec_.translated_rows);
    if (!x || !y) return std::nullopt;
    return NocCoord{*x, *y};
}

std::optional<NocCoord> FloorPlan::from_raw(TranslatedCoord raw, int noc) const {
    if (raw.x >= width() || raw.y >= height()) return std::nullopt;
    const auto [x, y] = to_raw({raw.x, raw.y}, noc);
    return NocCoord{x, y};
}

std::optional<int> FloorPlan::group_at(NocCoord tile) const {
    for (int group = 0; const auto& ports : spec_.dram_groups) {
        if (std::ranges::find(ports, tile) != ports.end()) return group;
        ++group;
    }
    return std::nullopt;
}

int FloorPlan::table_port(const std::string& table, int bank, int noc) const {
    const auto noc_index = static_cast<std::size_t>(noc);
    if (spec_.harvested_bank) return spec_.harvested_bank_ports.at(noc_index);
    return spec_.port_tables.at(table).at(noc_index).at(static_cast<std::size_t>(bank));
}

}  // namespace stripesim
