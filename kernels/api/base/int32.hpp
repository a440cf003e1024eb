#pragma once

#include <cstdint>

inline bool int32_greater(int32_t int32_a, int32_t int32_b) { return int32_a > int32_b; }
