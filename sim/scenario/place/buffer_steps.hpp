#pragma once

#include "sim/scenario/place/placement.hpp"

/// The steps of reading the `[buffers.NAME]` tables, in their order.
namespace stripesim {

/// The fill or file, the array type, the page size and the number of pages.
void read_buffer_contents(const Field& table, const Placement& placement, Buffer& buffer);

/// The banks, and the shapes if it is sharded.
void read_buffer_layout(const Field& table, const Placement& placement, Buffer& buffer);

/// Gives each of the program's buffers its address: the one in its table, or else a free one. Each is in
/// scope for the addresses that follow.
void allocate_buffers(const std::vector<Field>& tables, Placement& placement);

/// A shape of 1 to 8 dimensions.
std::vector<std::uint32_t> read_shape(const Field& field);
/// Saturates far above the size of any memory.
std::uint64_t volume_of(const std::vector<std::uint32_t>& shape);

}  // namespace stripesim
