#pragma once

#include <string>

#include "models/gpu/device.hpp"
#include "sim/support/names.hpp"

/// The words for the GPU models' values, the same in scenarios, text and JSON.
namespace stripesim {

/// Each in the order of its enumeration.
inline const Names gpu_memory_names{"global", "shared"};
inline const Names gpu_access_names{"load", "store", "ldmatrix"};
inline const Names gpu_tile_op_names{"load", "store", "prefetch"};

std::string name_of(gpu::Memory memory);
std::string name_of(gpu::Access access);
std::string name_of(gpu::TileOp op);
std::string name_of(gpu::MessageKind kind);
/// `Swizzle<3,4,3>`.
std::string name_of(const gpu::Swizzle& swizzle);
/// Such as `surface-pitch`: scripts match on it.
std::string name_of(gpu::Quantity quantity);

/// Such as `transposed load`.
std::string describe_operation(const gpu::Tile& tile);

/// `128B`, or `none`.
std::string tma_mode_name(const gpu::TmaMode& mode);
/// The swizzle's mode and base, or the reason that it has none.
std::string describe_tma_mode(const gpu::TmaSpec& tma, const gpu::Swizzle& swizzle);

/// Such as `the surface's pitch must be a multiple of 16 bytes, and is 72`.
std::string describe_rule(const gpu::BrokenRule& rule, const gpu::GpuSpec& spec, const gpu::Tile& tile);

}  // namespace stripesim
