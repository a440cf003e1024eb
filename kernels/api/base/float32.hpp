#pragma once

#include "float_order.hpp"

inline bool float32_greater(uint32_t f32_a, uint32_t f32_b) {
    return stripesim::float_order(f32_a) > stripesim::float_order(f32_b);
}
