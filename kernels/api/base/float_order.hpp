#pragma once

#include <cstdint>

namespace stripesim {

/// An integer that orders floats by sign, and then by magnitude: IEEE 754's total order.
constexpr int32_t float_order(uint32_t bits) {
    const int32_t magnitude = bits & 0x7FFFFFFF;
    return bits >> 31 ? ~magnitude : magnitude;
}

}  // namespace stripesim
