#pragma once

#include <cstdint>

#include "models/coprocessor/state/config.hpp"

/// The packers' configuration, placed as in each chip's cfg_defines.h. A "set" is one of Wormhole's packers,
/// or one of the configuration contexts of Blackhole's.
namespace stripesim::coprocessor::pack::field {

/// The words from THCON_SEC0 to the section that holds a set: sets 2 and 3 are in THCON_SEC1.
constexpr std::uint32_t section_of(Generation generation, std::uint32_t set) {
    return set / 2 * (generation == Generation::wormhole ? 40 : 48);
}
/// The words from THCON_SEC0_REG1 to a set's copy of it: sets 1 and 3 have REG8.
constexpr std::uint32_t block_of(Generation generation, std::uint32_t set) {
    return section_of(generation, set) + set % 2 * 28;
}

// THCON_SEC0_REG1, at `block_of` a set.
inline constexpr ConfigField exponent_section_size{{56, 16, 16}, {68, 16, 16}};
inline constexpr ConfigField destination{{57, 0, 32}, {69, 0, 32}};
inline constexpr ConfigField uncompressed{{58, 0, 1}, {70, 0, 1}};
inline constexpr ConfigField adds_destination_offset{{58, 1, 1}, {70, 1, 1}};
inline constexpr ConfigField adc_thread{{58, 2, 2}, {}};
inline constexpr ConfigField out_format{{58, 4, 4}, {70, 4, 4}};
inline constexpr ConfigField in_format{{58, 8, 4}, {70, 8, 4}};
inline constexpr ConfigField no_shared_exponent{{58, 12, 1}, {70, 12, 1}};
inline constexpr ConfigField forces_largest_plane{{58, 13, 1}, {}};
inline constexpr ConfigField chooses_last_interfaces{{}, {70, 13, 1}};
inline constexpr ConfigField no_tile_header{{58, 15, 1}, {70, 15, 1}};
inline constexpr ConfigField reads_l1{{58, 16, 1}, {70, 16, 1}};
inline constexpr ConfigField l1_source_page{{58, 24, 8}, {70, 24, 8}};
inline constexpr ConfigField downsample_mask{{59, 0, 16}, {71, 0, 16}};
inline constexpr ConfigField downsample_rate{{59, 16, 3}, {71, 16, 3}};
inline constexpr ConfigField read_mode{{59, 19, 1}, {}};
inline constexpr ConfigField accumulates{{59, 21, 1}, {71, 19, 1}};
inline constexpr ConfigField has_exponent_threshold{{59, 20, 1}, {71, 20, 1}};
inline constexpr ConfigField exponent_threshold{{59, 24, 8}, {71, 24, 8}};

// At `section_of` a set. REG1 and REG8 have different bits for the last.
inline constexpr ConfigField fp8_is_e4m3{{}, {71, 23, 1}};
inline constexpr ConfigField first_tile_row{{}, {70, 17, 4}};
inline constexpr ConfigField even_set_starts_at_row_0{{}, {70, 23, 1}};
inline constexpr ConfigField odd_set_starts_at_row_0{{}, {98, 18, 1}};

// At `section_of` a set, and two words on for an odd one.
inline constexpr ConfigField fifo_limit{{88, 0, 17}, {100, 0, 17}};
inline constexpr ConfigField fifo_size{{89, 0, 17}, {101, 0, 17}};

// A word for each set.
inline constexpr ConfigField packs_per_plane{{24, 0, 8}, {28, 0, 8}};
inline constexpr ConfigField rows_per_plane{{24, 8, 8}, {28, 8, 8}};
inline constexpr ConfigField planes_count_first{{24, 23, 1}, {28, 23, 1}};
inline constexpr ConfigField planes_per_context{{}, {28, 24, 8}};
inline constexpr ConfigField dst_row_offset{{152, 0, 12}, {180, 0, 12}};
inline constexpr ConfigField plane_offset{{152, 12, 6}, {180, 12, 6}};

// One bit for each set, which overrides its `uncompressed`.
inline constexpr ConfigField uncompressed_sets{{58, 17, 4}, {}};
inline constexpr ConfigField has_uncompressed_sets{{58, 21, 1}, {70, 21, 1}};

// The address generators.
inline constexpr ConfigField in_base{{12, 0, 16}, {16, 0, 18}};
inline constexpr ConfigField in_x_stride{{8, 0, 12}, {12, 0, 16}};
inline constexpr ConfigField in_y_stride{{8, 12, 12}, {12, 16, 16}};
inline constexpr ConfigField in_z_stride{{9, 0, 12}, {13, 0, 16}};
inline constexpr ConfigField in_w_stride{{9, 12, 16}, {13, 16, 16}};
inline constexpr ConfigField out_base{{13, 0, 16}, {17, 0, 18}};
inline constexpr ConfigField out_y_stride{{10, 12, 12}, {14, 16, 16}};
inline constexpr ConfigField out_z_stride{{11, 0, 12}, {15, 0, 16}};
inline constexpr ConfigField out_w_stride{{11, 12, 16}, {15, 16, 16}};
/// ADDR_MOD_PACK_SEC0, whole. The other three follow it.
inline constexpr ThreadField address_modifier{{31, 0, 16}, {37, 0, 16}};

// The early conversion and ReLU.
inline constexpr ConfigField dst_format{{1, 25, 4}, {1, 25, 4}};
inline constexpr ConfigField overrides_dst_format{{0, 14, 1}, {0, 14, 1}};
inline constexpr ConfigField overriding_dst_format{{0, 10, 4}, {0, 10, 4}};
inline constexpr ConfigField early_rounding_is_stochastic{{1, 1, 1}, {1, 1, 1}};
inline constexpr ConfigField late_rounding_is_stochastic{{1, 2, 1}, {1, 2, 1}};
inline constexpr ConfigField reads_wide{{14, 0, 1}, {18, 0, 1}};
inline constexpr ConfigField reads_unsigned{{14, 1, 1}, {18, 1, 1}};
inline constexpr ConfigField reads_raw{{14, 2, 1}, {18, 2, 1}};
inline constexpr ConfigField rounds_to_ten_bits{{14, 3, 1}, {18, 3, 1}};
inline constexpr ConfigField descales{{7, 0, 1}, {8, 0, 1}};
inline constexpr ConfigField descales_by_plane{{7, 1, 1}, {8, 1, 1}};
inline constexpr ConfigField descale_shifts{{165, 0, 32}, {187, 0, 32}};
inline constexpr ConfigField relu_mode{{2, 2, 4}, {2, 2, 4}};
inline constexpr ConfigField relu_threshold{{2, 6, 16}, {2, 6, 16}};

// Edge masking. There are four of each table and of the mask, and a choice or an entry has two bits.
inline constexpr ConfigField masks_by_plane{{15, 8, 1}, {19, 8, 1}};
inline constexpr ConfigField plane_table_choices{{15, 0, 8}, {19, 0, 8}};
inline constexpr ConfigField row_table_choices{{20, 17, 8}, {24, 17, 8}};
inline constexpr ConfigField plane_table{{32, 0, 32}, {36, 0, 32}};
inline constexpr ConfigField row_table{{16, 0, 32}, {20, 0, 32}};
inline constexpr ConfigField edge_mask{{20, 0, 16}, {24, 0, 16}};
inline constexpr ConfigField masks_to_minus_infinity{{20, 16, 1}, {24, 16, 1}};

}  // namespace stripesim::coprocessor::pack::field
