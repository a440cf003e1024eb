#pragma once

#include <cstdint>

namespace stripesim::coprocessor {

/// The four-bit codes of the configuration's format fields. A name that ends in `a` has five exponent bits.
enum class DataFormat : std::uint8_t {
    fp32 = 0,
    fp16 = 1,
    bfp8a = 2,
    bfp4a = 3,
    tf32 = 4,
    bf16 = 5,
    bfp8 = 6,
    bfp4 = 7,
    int32 = 8,
    int16 = 9,
    fp8 = 10,
    bfp2a = 11,
    int8 = 14,
    bfp2 = 15,
};

/// Inside Dst and Src, a number's mantissa lies above its exponent. These go between that and IEEE's order.
namespace layout {

constexpr std::uint16_t bf16_to_dst(std::uint32_t x) {
    return static_cast<std::uint16_t>((x & 0x8000) | (x & 0x7F) << 8 | (x >> 7 & 0xFF));
}
constexpr std::uint16_t dst_to_bf16(std::uint32_t x) {
    return static_cast<std::uint16_t>((x & 0x8000) | (x & 0xFF) << 7 | (x >> 8 & 0x7F));
}
constexpr std::uint16_t fp16_to_dst(std::uint32_t x) {
    return static_cast<std::uint16_t>((x & 0x8000) | (x & 0x3FF) << 5 | (x >> 10 & 0x1F));
}
constexpr std::uint16_t dst_to_fp16(std::uint32_t x) {
    return static_cast<std::uint16_t>((x & 0x8000) | (x & 0x1F) << 10 | (x >> 5 & 0x3FF));
}
/// 32-bit integers are moved the same way.
constexpr std::uint32_t fp32_to_dst(std::uint32_t x) {
    return std::uint32_t{bf16_to_dst(x >> 16)} << 16 | (x & 0xFFFF);
}
constexpr std::uint32_t dst_to_fp32(std::uint32_t x) {
    return std::uint32_t{dst_to_bf16(x >> 16)} << 16 | (x & 0xFFFF);
}

/// A datum of Src is a sign, ten bits of mantissa and eight of exponent. FP32's low 13 bits are dropped.
constexpr std::uint32_t fp32_to_src(std::uint32_t x) {
    return (x >> 13 & 0x40000) | (x >> 13 & 0x3FF) << 8 | (x >> 23 & 0xFF);
}
constexpr std::uint32_t src_to_fp32(std::uint32_t x) {
    return (x & 0x40000) << 13 | (x & 0xFF) << 23 | (x >> 8 & 0x3FF) << 13;
}
constexpr std::uint32_t fp16_to_src(std::uint32_t x) {
    return (x & 0x8000) << 3 | (x & 0x3FF) << 8 | (x >> 10 & 0x1F);
}

}  // namespace layout
}  // namespace stripesim::coprocessor
