#include "models/coprocessor/unpack/conversion.hpp"

#include <bit>
#include <string>

namespace stripesim::coprocessor::unpack {
namespace {

template <std::uint32_t (*Convert)(std::uint32_t)>
void each(Datums& datums) {
    for (std::uint32_t& datum : datums) datum = Convert(datum);
}

std::uint32_t from_bf16(std::uint32_t x) { return layout::fp32_to_src(x << 16); }
std::uint32_t from_int16(std::uint32_t x) { return (x >> 8) << 11 | (x & 0xFF); }

std::uint32_t fp32_as_bf16(std::uint32_t x) {
    const bool is_denormal = (x & 0x7F800000) == 0;
    return layout::fp32_to_src(x & (is_denormal ? 0x80000000 : 0xFFFF0000));
}

/// The documents do not give this rule; it is ttsim's. It truncates, and saturates.
std::uint32_t fp32_as_fp16(std::uint32_t x) {
    constexpr std::uint32_t smallest = (127 - 15) << 10;
    const std::uint32_t magnitude = x >> 13 & 0x3FFFF;
    const std::uint32_t rebiased = magnitude < smallest ? 0 : magnitude - smallest;
    return layout::fp16_to_src((x >> 31) << 15 | (rebiased > 0x7FFF ? 0x7FFF : rebiased));
}

std::uint32_t from_e5m2(std::uint32_t x) { return layout::fp16_to_src(x << 8); }

/// Blackhole widens a magnitude of all ones with more ones. Both of its rules are ttsim's.
std::uint32_t from_padded_e5m2(std::uint32_t x) {
    return layout::fp16_to_src(x << 8 | ((x & 0x7F) == 0x7F ? 0xFF : 0));
}
std::uint32_t from_e4m3(std::uint32_t x) {
    const std::uint32_t magnitude = x & 0x7F;
    const std::uint32_t rebias = magnitude >= 8 ? (15 - 7) << 10 : 0;
    return layout::fp16_to_src((x >> 7) << 15 | ((magnitude << 7) + rebias) | (magnitude == 0x7F ? 0x7F : 0));
}

/// An integer lies in the mantissa, and has an exponent of 16 unless it is zero.
std::uint32_t from_uint8(std::uint32_t x) { return x << 8 | (x != 0 ? 16 : 0); }
std::uint32_t from_int8(std::uint32_t x) { return (x >> 7) << 18 | from_uint8(x & 0x7F); }

/// A negative zero is minus infinity. The host's conversion to float finds the leading one without a branch.
template <std::uint32_t TopExponent>
std::uint32_t from_block_float(std::uint32_t x) {
    const std::uint32_t sign = x >> 7 & 1;
    const auto normal = std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(x & 0x7F)));
    const std::uint32_t exponent = ((x >> 8) + (normal >> 23) - (127 + 6)) & 0xFF;
    const std::uint32_t is_zero = 0U - static_cast<std::uint32_t>(normal == 0);
    return sign << 18 | (normal >> 13 & 0x3FF) << 8 | (exponent & ~is_zero) |
           ((0U - sign) & is_zero & TopExponent);
}

void from_short_block_floats(Datums& datums) {
    each<from_block_float<31>>(datums);
    std::uint32_t all = 0;
    for (const std::uint32_t datum : datums) all |= datum;
    if ((all & 0xE0) != 0) undefined("a block float whose exponent does not fit FP16's five bits");
}

enum class Family : std::uint8_t { long_exponent, short_exponent, integer };

Family family_of(DataFormat format) {
    using enum DataFormat;
    if (format == int32 || format == int16 || format == int8) return Family::integer;
    const bool is_long = format == fp32 || (static_cast<std::uint32_t>(format) & 4) != 0;
    return is_long ? Family::long_exponent : Family::short_exponent;
}

std::string format_name(DataFormat format) {
    static constexpr std::array names{"FP32",  "FP16",  "BFP8a", "BFP4a", "TF32", "BF16", "BFP8", "BFP4",
                                      "INT32", "INT16", "FP8",   "BFP2a", "",     "",     "INT8", "BFP2"};
    return names[static_cast<std::size_t>(format)];
}

/// The documents ask for equal formats unless the input is FP32. But tt-metal unpacks BFP4 as BFP8, and the
/// LLK lists more such pairs: the second format only sizes the output's strides.
bool converts(DataFormat in, DataFormat out, bool to_dst) {
    using enum DataFormat;
    if (in == fp32 || in == tf32) return out == fp32 || out == tf32 || out == bf16 || out == fp16;
    if (family_of(in) == Family::integer) return in == out && (to_dst || in != int32);
    return family_of(in) == family_of(out) && (bits_of(out) < 32 || (out == tf32 && !to_dst));
}

/// FP32 in Src is undefined by the documents, but ttnn's kernels ask for it and pass their tests on cards.
/// It is taken as TF32, which is all that Src can hold.
Decoding fp32_decoding(DataFormat out) {
    if (out == DataFormat::bf16) return Decoding::fp32_as_bf16;
    return out == DataFormat::fp16 ? Decoding::fp32_as_fp16 : Decoding::fp32_as_tf32;
}

Decoding decoding_of(const State& state, const Settings& settings, DataFormat in, DataFormat out) {
    using enum DataFormat;
    switch (in) {
        case fp32:
        case tf32: return fp32_decoding(out);
        case bf16: return Decoding::bf16;
        case fp16: return Decoding::fp16;
        case int16: return Decoding::int16;
        case int8: return settings.has(field::int8_is_unsigned) ? Decoding::uint8 : Decoding::int8;
        case fp8:
            if (settings.has(field::fp8_is_e4m3)) return Decoding::e4m3;
            return state.is_blackhole() ? Decoding::padded_e5m2 : Decoding::e5m2;
        default:
            return family_of(in) == Family::long_exponent ? Decoding::long_block_float
                                                          : Decoding::short_block_float;
    }
}

void decode(Decoding decoding, Datums& datums) {
    switch (decoding) {
        case Decoding::none: return;
        case Decoding::fp32_for_dst: return each<layout::fp32_to_dst>(datums);
        case Decoding::fp32_as_tf32: return each<layout::fp32_to_src>(datums);
        case Decoding::fp32_as_bf16: return each<fp32_as_bf16>(datums);
        case Decoding::fp32_as_fp16: return each<fp32_as_fp16>(datums);
        case Decoding::bf16: return each<from_bf16>(datums);
        case Decoding::fp16: return each<layout::fp16_to_src>(datums);
        case Decoding::int16: return each<from_int16>(datums);
        case Decoding::uint8: return each<from_uint8>(datums);
        case Decoding::int8: return each<from_int8>(datums);
        case Decoding::e4m3: return each<from_e4m3>(datums);
        case Decoding::e5m2: return each<from_e5m2>(datums);
        case Decoding::padded_e5m2: return each<from_padded_e5m2>(datums);
        case Decoding::long_block_float: return each<from_block_float<255>>(datums);
        case Decoding::short_block_float: return from_short_block_floats(datums);
    }
}

}  // namespace

std::uint32_t bits_of(DataFormat format) {
    static constexpr std::array<std::uint8_t, 16> bits{32, 16, 8, 4, 32, 16, 8, 4, 32, 16, 8, 2, 0, 0, 8, 2};
    const auto code = static_cast<std::size_t>(format);
    if (bits[code] == 0) undefined("data format " + std::to_string(code));
    return bits[code];
}

bool is_block_float(DataFormat format) {
    return bits_of(format) < 8 || format == DataFormat::bfp8 || format == DataFormat::bfp8a;
}

Conversion::Conversion(const State& state, const Settings& settings, bool to_dst) {
    const DataFormat in = settings.in_format();
    const DataFormat out = settings.out_format();
    if (!converts(in, out, to_dst))
        undefined(format_name(in) + " unpacked as " + format_name(out) + (to_dst ? " to Dst" : " to Src"));
    if (to_dst && bits_of(out) == 32) {
        decoding_ = Decoding::fp32_for_dst;
        return;
    }
    decoding_ = decoding_of(state, settings, in, out);
    if (!to_dst) return;
    const bool is_short = family_of(out) == Family::short_exponent || out == DataFormat::int8;
    dst_exponent_mask_ = is_short ? 0x1F : 0xFF;
}

void Conversion::operator()(Datums& datums) const {
    decode(decoding_, datums);
    const std::uint32_t exponent = dst_exponent_mask_;
    if (exponent == 0) return;
    for (std::uint32_t& datum : datums) datum = (datum >> 3 & 0xFFFF & ~exponent) | (datum & exponent);
}

}  // namespace stripesim::coprocessor::unpack
