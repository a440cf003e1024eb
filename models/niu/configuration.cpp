#include "models/niu/configuration.hpp"

namespace stripesim {
namespace {

enum ConfigurationWord : std::uint32_t {
    niu_cfg_0 = 0,
    router_cfg_0 = 1,
    columns_opted_out = 2,
    rows_opted_out = 4,
    first_table_word = 6,
    // Blackhole's alone.
    untranslated_columns = 0x14,
    untranslated_rows = 0x15,
};

constexpr std::uint32_t translation_enabled = 1U << 14;
/// Of ROUTER_CFG_0. The other bits gate its clock, check for errors that do not happen here, or are free.
constexpr std::uint32_t router_tuning = 0xFFFE;
constexpr int table_entries = 32;
/// Blackhole's firmware leaves x untranslated in the two rows above the Tensix.
constexpr int raw_rows = 2;

bool has_bit(std::uint32_t mask, int bit) { return (mask >> bit & 1U) != 0; }

}  // namespace

NiuConfiguration::NiuConfiguration(const NiuRegisterMap& map, const FloorPlan& floor_plan, int noc,
                                   NocCoord tile)
    : layout_(niu::layout_of(map)), floor_plan_(floor_plan), noc_(noc), tile_(tile) {
    for (int x = 0; x < floor_plan.width(); ++x) {
        if (floor_plan.kind({x, tile.y}) != TileKind::tensix)
            words_[columns_opted_out] |= 1U << raw({x, 0}).x;
    }
    for (int y = 0; y < floor_plan.height(); ++y) {
        if (floor_plan.kind({tile.x, y}) != TileKind::tensix) words_[rows_opted_out] |= 1U << raw({0, y}).y;
    }
    if (layout_.is_blackhole) words_[untranslated_rows] = (1U << raw_rows) - 1;
    words_[niu_cfg_0] = translation_enabled;
    words_[layout_.id_logical] = pack_coordinates(floor_plan.to_translated(tile, noc));
}

std::uint32_t NiuConfiguration::first_word_of(Table table) const {
    return first_table_word + (table == Table::y ? layout_.table_words : 0);
}

bool NiuConfiguration::is_translation(std::uint32_t index) const {
    return (index >= first_table_word && index < layout_.id_logical) || index == untranslated_columns ||
           index == untranslated_rows;
}

std::uint32_t NiuConfiguration::boot_table_word(Table table, std::uint32_t word) const {
    const auto boot_entry = [&](int line) {
        if (!layout_.is_blackhole && line < table_entries / 2) return line;
        for (int other = table == Table::x ? raw_rows : 0; other < table_entries; ++other) {
            const auto at = table == Table::x ? TranslatedCoord{line, other} : TranslatedCoord{other, line};
            if (const auto tile = floor_plan_.to_noc(at, noc_))
                return table == Table::x ? raw(*tile).x : raw(*tile).y;
        }
        return 0;
    };
    const int per_word = 32 / layout_.entry_bits;
    std::uint32_t entries = 0;
    for (int place = 0; place < per_word; ++place) {
        if (const int line = static_cast<int>(word) * per_word + place; line < table_entries)
            entries |= static_cast<std::uint32_t>(boot_entry(line)) << (place * layout_.entry_bits);
    }
    return entries;
}

std::optional<std::uint32_t> NiuConfiguration::load(std::uint32_t index) const {
    if (index >= layout_.configuration_count) return std::nullopt;
    for (const Table table : {Table::x, Table::y}) {
        if (const std::uint32_t word = index - first_word_of(table);
            !own_tables_ && word < layout_.table_words)
            return boot_table_word(table, word);
    }
    return words_[index];
}

bool NiuConfiguration::can_store(std::uint32_t index, std::uint32_t value) const {
    if (index >= layout_.configuration_count) return false;
    if (index == niu_cfg_0) return (value & layout_.unmodelled_cfg_bits) == 0;
    if (index == router_cfg_0) return (value & router_tuning) == 0;
    // The rest power memories down, translate DRAM's columns apart, or ask for interrupts.
    return index <= layout_.id_logical || is_translation(index) || value == 0;
}

void NiuConfiguration::store(std::uint32_t index, std::uint32_t value) {
    if (is_translation(index) && !own_tables_) {
        for (std::uint32_t word = first_table_word; word < layout_.id_logical; ++word)
            words_[word] = load(word).value();
        own_tables_ = true;
    }
    words_[index] = value;
}

int NiuConfiguration::entry(Table table, int line) const {
    const int per_word = 32 / layout_.entry_bits;
    const std::uint32_t word = words_[first_word_of(table) + static_cast<std::uint32_t>(line / per_word)];
    return static_cast<int>(word >> (line % per_word * layout_.entry_bits) &
                            ((1U << layout_.entry_bits) - 1));
}

std::optional<NocCoord> NiuConfiguration::tile_at(TranslatedCoord at) const {
    if ((words_[niu_cfg_0] & translation_enabled) == 0) return floor_plan_.from_raw(at, noc_);
    if (!own_tables_) return floor_plan_.to_noc(at, noc_);
    const int x = at.x % table_entries;
    const int y = at.y % table_entries;
    return floor_plan_.from_raw({has_bit(words_[untranslated_rows], y) ? at.x : entry(Table::x, x),
                                 has_bit(words_[untranslated_columns], x) ? at.y : entry(Table::y, y)},
                                noc_);
}

bool NiuConfiguration::is_here(std::uint32_t packed) const {
    return unpack_coordinates(packed) == unpack_coordinates(words_[layout_.id_logical]) ||
           tile_at(unpack_coordinates(packed)) == tile_;
}

bool NiuConfiguration::takes_broadcasts() const {
    return !has_bit(words_[columns_opted_out], raw(tile_).x) &&
           !has_bit(words_[rows_opted_out], raw(tile_).y);
}

}  // namespace stripesim
