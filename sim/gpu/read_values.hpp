#pragma once

#include "models/gpu/gpu_spec.hpp"
#include "sim/support/document/field.hpp"

namespace stripesim {

inline constexpr std::int64_t highest_gpu_address = (std::int64_t{1} << gpu::address_bits) - 1;

int read_power_of_two(const Field& field, int least, int most);

/// `[B, M, S]`; `[B, M]`, where S is B; "none"; or the name of one of the chip's TMA modes, such as "128B".
gpu::Swizzle read_swizzle(const Field& field, const std::optional<gpu::TmaSpec>& tma);

Value swizzle_value(const gpu::Swizzle& swizzle);

}  // namespace stripesim
