#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "sim/observe/op.hpp"

namespace stripesim {

/// A buffer of tt-metal's allocator.
struct Allocation {
    bool in_dram = false;
    std::uint32_t address = 0;
    std::uint64_t bytes_per_bank = 0;
    /// These two include each page's padding.
    std::uint64_t bytes = 0;
    std::uint32_t page_bytes = 0;
    /// How many cores or banks it is sharded over; 0 if it is interleaved.
    std::uint32_t shards = 0;
};

/// Each takes what the adapter has left in this folder for the launch that starts now. A program without the
/// adapter leaves nothing.
std::optional<std::vector<Allocation>> take_allocations(const std::filesystem::path& folder);
PythonOp take_op(const std::filesystem::path& folder);
/// Those of the launch before.
std::vector<OpTensor> take_outputs(const std::filesystem::path& folder);

}  // namespace stripesim
