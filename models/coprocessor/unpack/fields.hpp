#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/config.hpp"

/// The configuration that the unpackers read, from each chip's cfg_defines.h. The tile descriptor's fields
/// are from tt-isa-documentation's UNPACR_Regular.md.
namespace stripesim::coprocessor::unpack::field {

/// A field of THCON_SEC0, which unpacker 1 has again in THCON_SEC1.
using SectionField = FieldOf<struct SectionSpace>;
inline constexpr std::uint16_t wormhole_section_words = 40;
inline constexpr std::uint16_t blackhole_section_words = 48;

/// Both chips lay a section out alike, from its tile descriptor on.
constexpr SectionField in_section(std::uint32_t word, std::uint32_t first, std::uint8_t width) {
    const auto bit = static_cast<std::uint8_t>(first);
    return {{static_cast<std::uint16_t>(52 + word), bit, width},
            {static_cast<std::uint16_t>(64 + word), bit, width}};
}

inline constexpr SectionField in_format = in_section(0, 0, 4);
inline constexpr SectionField is_uncompressed = in_section(0, 4, 1);
inline constexpr SectionField has_no_exponents = in_section(0, 5, 1);
inline constexpr SectionField blobs_per_plane = in_section(0, 8, 3);
inline constexpr SectionField x_size = in_section(0, 16, 16);
inline constexpr SectionField y_size = in_section(1, 0, 8);
inline constexpr SectionField z_size = in_section(1, 16, 8);
inline constexpr SectionField w_size = in_section(2, 0, 8);
inline constexpr SectionField blob_starts_low = in_section(2, 16, 16);
inline constexpr SectionField blob_starts_high = in_section(3, 0, 16);
inline constexpr SectionField digest_size = in_section(3, 24, 8);

inline constexpr SectionField out_format = in_section(8, 0, 4);
inline constexpr SectionField throttle = in_section(8, 4, 2);
inline constexpr SectionField context_count_log2 = in_section(8, 6, 2);
inline constexpr SectionField transposes = in_section(8, 8, 1);
inline constexpr SectionField tilizes = in_section(8, 9, 1);
inline constexpr SectionField steps_src_row = in_section(8, 10, 1);
inline constexpr SectionField to_dst = in_section(8, 11, 1);
inline constexpr SectionField upsample_log2 = in_section(8, 12, 2);
inline constexpr SectionField contexts_have_formats = in_section(8, 14, 1);
inline constexpr SectionField upsample_skips = in_section(8, 15, 1);
/// In tilize mode, the first three contexts' shifts are one number.
inline constexpr SectionField tilize_stride = in_section(8, 16, 12);
inline constexpr SectionField forces_exponent = in_section(9, 8, 1);
inline constexpr SectionField fifo_limit = in_section(10, 0, 17);
inline constexpr SectionField fifo_size = in_section(11, 0, 17);

inline constexpr SectionField overrides_throttle{{}, {70, 3, 1}};
inline constexpr SectionField fp8_is_e4m3{{}, {71, 22, 1}};
inline constexpr SectionField has_plain_context_count{{}, {73, 12, 1}};
inline constexpr SectionField metadata_x_end{{}, {73, 24, 8}};
inline constexpr SectionField has_second_fifo{{}, {105, 17, 1}};

/// Of contexts 0 to 7. Where there are only four of a field, the upper contexts share the lower ones'.
// clang-format off
constexpr SectionField column_shift(std::uint32_t c) { return in_section(8, 16 + c % 4 * 4, 4); }
constexpr SectionField context_is_uncompressed(std::uint32_t c) { return in_section(9, c / 4 * 16 + c % 4, 1); }
constexpr SectionField context_to_dst(std::uint32_t c) { return in_section(9, 4 + c / 4 * 16 + c % 4, 1); }
constexpr SectionField tile_base(std::uint32_t c) { return in_section(12 + c, 0, 32); }
constexpr SectionField context_output(std::uint32_t c) { return in_section(20 + c % 4 / 2, c % 2 * 16, 16); }
constexpr SectionField context_x_size(std::uint32_t c) { return in_section(22 + c % 4 / 2, c % 2 * 16, 16); }
constexpr SectionField tile_offset(std::uint32_t c) { return in_section(28 + c % 4, 0, 16); }
constexpr SectionField context_in_format(std::uint32_t c) { return in_section(28 + c % 4, 16 + c / 4 * 8, 4); }
constexpr SectionField context_out_format(std::uint32_t c) { return in_section(28 + c % 4, 20 + c / 4 * 8, 4); }
// clang-format on

/// Unpacker 0's only.
inline constexpr ConfigField adds_output_counters{{41, 8, 1}, {50, 8, 1}};
inline constexpr std::array<ConfigField, 2> context_blob_starts{
    {{{42, 0, 32}, {51, 0, 32}}, {{43, 0, 32}, {52, 0, 32}}}};
inline constexpr ThreadField addresses_all_src_a{{3, 2, 1}, {5, 2, 1}};

/// One for each unpacker.
template <class Field>
using Pair = std::array<Field, 2>;

inline constexpr Pair<ConfigField> int8_is_unsigned{{{{1, 15, 1}, {1, 15, 1}}, {{1, 16, 1}, {1, 16, 1}}}};
inline constexpr Pair<ConfigField> forced_exponent{{{{41, 0, 8}, {50, 0, 8}}, {{49, 0, 8}, {62, 0, 8}}}};
inline constexpr Pair<ConfigField> output_base{{{{40, 16, 16}, {49, 0, 18}}, {{48, 16, 16}, {61, 0, 18}}}};
inline constexpr Pair<ConfigField> y_stride{{{{44, 12, 12}, {56, 16, 16}}, {{46, 12, 12}, {58, 16, 16}}}};
inline constexpr Pair<ConfigField> z_stride{{{{45, 0, 12}, {57, 0, 16}}, {{47, 0, 12}, {59, 0, 16}}}};
inline constexpr Pair<ConfigField> w_stride{{{{45, 12, 16}, {57, 16, 16}}, {{47, 12, 16}, {59, 16, 16}}}};

inline constexpr Pair<ThreadField> src_set{{{{3, 0, 2}, {5, 0, 2}}, {{4, 0, 2}, {6, 0, 2}}}};
inline constexpr Pair<ThreadField> context_offset{{{{39, 0, 4}, {41, 0, 4}}, {{39, 8, 4}, {41, 8, 4}}}};
inline constexpr Pair<ThreadField> resets_context{{{{39, 4, 1}, {41, 4, 1}}, {{39, 12, 1}, {41, 12, 1}}}};
inline constexpr Pair<ThreadField> steps_context{{{{39, 5, 1}, {41, 5, 1}}, {{39, 13, 1}, {41, 13, 1}}}};
inline constexpr Pair<ThreadField> stream_to_pop{{{{40, 0, 6}, {42, 0, 6}}, {{41, 0, 6}, {43, 0, 6}}}};

}  // namespace stripesim::coprocessor::unpack::field
