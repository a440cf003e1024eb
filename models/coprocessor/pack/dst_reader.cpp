#include "models/coprocessor/pack/dst_reader.hpp"

#include <algorithm>
#include <string>

#include "models/coprocessor/pack/fields.hpp"

namespace stripesim::coprocessor::pack {
namespace {

[[noreturn]] void refuse_early_conversion(int dst_bits, DataFormat format) {
    unmodelled("packing " + std::to_string(dst_bits) + "-bit Dst by way of data format " +
               std::to_string(static_cast<int>(format)));
}

}  // namespace

DstReader::DstReader(const State& state, const ConfigView& config, DataFormat format)
    : state_(state),
      config_(config),
      format_(format),
      is_raw_(config(field::reads_raw) != 0),
      has_ten_bits_(config(field::rounds_to_ten_bits) != 0) {
    narrows_ = format == DataFormat::fp16 && has_ten_bits_ && state.is_blackhole();
    config(field::reads_wide) != 0 ? choose_wide_conversion() : choose_narrow_conversion();
    if (config(field::early_rounding_is_stochastic) != 0) unmodelled("stochastic rounding out of Dst");
    choose_relu();
}

void DstReader::keep(std::uint32_t mantissa_width, bool rounds) {
    kept_bits_ = precision_mask(mantissa_width);
    rounds_ = rounds;
}

void DstReader::choose_wide_conversion() {
    using enum DataFormat;
    switch (format_) {
        case int32:
        case int8: return;
        case int16: source_ = Source::wide_opaque; return;
        case fp32:
        case tf32:
            if (!is_raw_ && (has_ten_bits_ || format_ == tf32)) keep(10, true);
            return;
        case bf16: return keep(has_ten_bits_ && !is_raw_ ? 10 : 7, !is_raw_);
        case bfp8: return keep(is_raw_ ? 7 : 6, !is_raw_);
        default:
            if (!narrows_) refuse_early_conversion(32, format_);
            return keep(10, !is_raw_);
    }
}

void DstReader::choose_narrow_conversion() {
    using enum DataFormat;
    source_ = has_short_exponent(format_) && !narrows_ ? Source::fp16 : Source::bf16;
    switch (format_) {
        case int16: source_ = Source::opaque; return;
        case bf16: return keep(7, !is_raw_);
        case fp16: return keep(10, !is_raw_ && !narrows_);
        case bfp8:
        case bfp8a: return keep(is_raw_ ? 7 : 6, !is_raw_);
        // The documents give only the raw read, which truncates. The LLK packs FP8 without asking for it.
        case fp8: return keep(2, false);
        case int8:
            if (!is_raw_ || config_(field::reads_unsigned) != 0) break;
            kept_bits_ = sign_bit;
            return;
        case fp32:
        case tf32:
            if (is_raw_ || (format_ == fp32 && !has_ten_bits_)) break;
            return keep(10, true);
        default: break;
    }
    refuse_early_conversion(16, format_);
}

void DstReader::choose_relu() {
    relu_ = static_cast<Relu>(config_(field::relu_mode) & 3);
    if (relu_ == Relu::none) return;
    const std::uint32_t threshold = relu_ == Relu::zero ? 0 : config_(field::relu_threshold);
    if (is_integer(format_) && (threshold != 0 || relu_ == Relu::maximum))
        unmodelled("ReLU of integers with a threshold");
    if (format_ == DataFormat::int8 && config_(field::reads_unsigned) != 0) relu_ = Relu::none;

    relu_threshold_ = source_ == Source::fp16 ? from_fp16(threshold) : threshold << 16;
    relu_limit_ = relu_threshold_;
    if ((relu_threshold_ & sign_bit) != 0) {
        // Exponents are compared before signs, so only a negative threshold's exponent counts.
        relu_limit_ = (relu_threshold_ & exponent_bits) | mantissa_bits;
    } else if (relu_ == Relu::maximum && format_ == DataFormat::fp32) {
        relu_limit_ |= 0xFFFF;
    } else if (format_ == DataFormat::fp16 && !has_ten_bits_ && (threshold & 7) != 0) {
        columns_keeping_threshold_ = state_.is_blackhole() ? 0x00FF : 0x0F0F;
    }
}

Datums DstReader::read(std::uint32_t row, std::uint32_t edge_mask, std::uint32_t plane) const {
    Datums datums = fetch(row);
    format_ == DataFormat::int8&& source_ == Source::wide ? convert_to_bytes(datums, plane) : convert(datums);
    if (edge_mask != 0xFFFF) mask(datums, edge_mask);
    if (relu_ != Relu::none) rectify(datums);
    if (narrows_) change_each(datums, narrow_exponent);
    return datums;
}

Datums DstReader::fetch(std::uint32_t row) const {
    Datums datums;
    if (source_ == Source::wide || source_ == Source::wide_opaque) {
        datums = state_.dst.read32(row);
    } else {
        const Dst::Row16 narrow = state_.dst.read16(row);
        for (std::uint32_t column = 0; column < column_count; ++column)
            datums[column] = std::uint32_t{narrow[column]} << 16;
    }
    if (source_ == Source::fp16) {
        change_each(datums, [](std::uint32_t x) { return from_fp16(layout::dst_to_fp16(x >> 16)); });
    } else if (source_ == Source::wide || source_ == Source::bf16) {
        change_each(datums, [](std::uint32_t x) { return layout::dst_to_fp32(x); });
    } else {
        change_each(datums, [](std::uint32_t x) { return x & 0xFFFF0000; });
    }
    return datums;
}

void DstReader::convert(Datums& datums) const {
    const std::uint32_t kept = kept_bits_;
    if (rounds_) {
        // Ties go away from zero. NaN becomes infinity, and what is then denormal becomes plus zero.
        const std::uint32_t half = (~kept + 1) / 2;
        const std::uint32_t largest = source_ == Source::fp16 ? largest_fp16 & kept : exponent_bits;
        change_each(datums, [=](std::uint32_t x) {
            const std::uint32_t rounded = ((x & ~sign_bit) + half) & kept;
            const std::uint32_t magnitude = rounded > largest ? largest : rounded;
            return magnitude > mantissa_bits ? (x & sign_bit) | magnitude : 0;
        });
        return;
    }
    change_each(datums, [=](std::uint32_t x) { return x & kept; });
    // Minus zero is how BFP8 spells minus infinity.
    if (format_ == DataFormat::bfp8 && source_ == Source::bf16)
        change_each(datums, [](std::uint32_t x) { return x == sign_bit ? x | exponent_bits : x; });
}

void DstReader::convert_to_bytes(Datums& datums, std::uint32_t plane) const {
    const bool is_unsigned = config_(field::reads_unsigned) != 0;
    const std::uint32_t sign = is_unsigned ? 0 : sign_bit;
    const std::uint32_t largest = is_unsigned ? 255 : 127;
    if (is_raw_)
        return change_each(datums, [=](std::uint32_t x) { return (x & sign) | (x & largest) << 24; });

    const std::uint32_t entry = config_(field::descales_by_plane) != 0 ? plane % 64 : 0;
    const std::uint32_t shifts =
        config_(field::descales) != 0 ? config_(field::descale_shifts, entry / 4) : 0;
    const std::uint32_t shift = shifts >> entry % 4 * 8 & 31;
    change_each(datums, [=](std::uint32_t x) {
        const std::uint32_t magnitude = std::min(((x & ~sign_bit) + (1U << shift) / 2) >> shift, largest);
        return magnitude != 0 ? (x & sign) | magnitude << 24 : 0;
    });
}

void DstReader::mask(Datums& datums, std::uint32_t edge_mask) const {
    std::uint32_t filler = 0;
    if (config_(field::masks_to_minus_infinity) != 0) {
        if (is_integer(format_)) unmodelled("masking integers to minus infinity");
        filler = sign_bit | (source_ == Source::fp16 ? largest_fp16 & kept_bits_ : exponent_bits);
    }
    for (std::uint32_t column = 0; column < column_count; ++column)
        datums[column] = (edge_mask >> column & 1) != 0 ? datums[column] : filler;
}

void DstReader::rectify(Datums& datums) const {
    const std::uint32_t limit = relu_limit_;
    change_each(datums, [](std::uint32_t x) { return (x & sign_bit) != 0 ? 0 : x; });
    if (relu_ == Relu::maximum)
        return change_each(datums, [&](std::uint32_t x) { return x > limit ? relu_threshold_ : x; });
    for (std::uint32_t column = 0; column < column_count; ++column) {
        const std::uint32_t own_limit = limit - (columns_keeping_threshold_ >> column & 1);
        datums[column] = datums[column] > own_limit ? datums[column] : 0;
    }
}

}  // namespace stripesim::coprocessor::pack
