#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/gpu/channel_map.hpp"
#include "models/gpu/swizzle.hpp"

namespace stripesim::gpu {

inline constexpr int address_bits = 48;

struct GlobalMemorySpec {
    /// Of all channels together.
    double gbps = 0;
    double latency_ns = 0;
    /// Applies only if the map has banks: one without them says nothing of rows either.
    double row_miss_ns = 0;
    /// The aligned run of bytes that one request moves: a cache line, or a sector of one.
    int request_bytes = 0;
};

/// A compute unit's shared memory, which AMD and Intel call local memory.
struct SharedMemorySpec {
    std::uint64_t bytes = 0;
    /// 0 if the vendor gives no rule for conflicts.
    int banks = 0;
    int bank_bytes = 0;
    /// A wider access goes in pieces of this size, one after another.
    int lane_bytes = 0;
    /// Whether a wide load takes half the phases when its lanes pair up on addresses.
    bool paired_loads = false;
    bool ldmatrix = false;
};

/// Intel's 2D block messages. Widths are in bytes unless they are named as elements.
struct Block2dSpec {
    bool hardware = false;
    int load_rows = 0;
    int load_width = 0;
    int load_bytes = 0;
    int prefetch_width = 0;
    int store_rows = 0;
    int store_width = 0;
    int store_bytes = 0;
    /// The blocks in a message are a power of two, and no more than this.
    int blocks = 0;
    /// The most that they come to, times the size of an element. 0 is no limit.
    int blocks_by_element_bytes = 0;
    /// A block's width and its x are multiples of this.
    int granule = 0;

    int transposed_rows = 0;
    int transposed_width = 0;
    std::vector<std::int64_t> transposed_element_bytes;
    std::vector<std::int64_t> transposed_8_byte_elements;
    int transposed_8_byte_rows = 0;

    int vnni_elements = 0;
    /// The bytes of a column that VNNI packs together, and so the least height.
    int vnni_height_bytes = 0;
    std::vector<std::int64_t> vnni_element_bytes;
    std::vector<std::int64_t> vnni_blocks;

    int base_alignment = 0;
    int least_surface_width = 0;
    std::int64_t most_surface_side = 0;
};

/// Intel's 1D block messages: the most bytes in one.
struct Block1dSpec {
    int bytes = 0;
    int aligned_bytes = 0;
    int prefetch_bytes = 0;
};

struct XeSpec {
    Block2dSpec block_2d;
    Block1dSpec block_1d;
    /// Of the pitch; and of the start of a 1D message.
    int alignment = 0;
    int message_cycles = 0;
    int register_bytes = 0;
    int registers = 0;
    int double_registers = 0;
    bool use_double_registers = false;

    std::int64_t register_file_bytes() const {
        return std::int64_t{register_bytes} * (use_double_registers ? double_registers : registers);
    }
};

struct TmaMode {
    Swizzle swizzle;
    /// The mode's name, and the most bytes in a row of a box. 0 is the mode without a swizzle.
    int span_bytes = 0;
    int global_alignment = 0;

    /// The chunk that moves as one.
    int base_bytes() const { return 1 << swizzle.base; }
};

/// NVIDIA's Tensor Memory Accelerator.
struct TmaSpec {
    std::vector<TmaMode> modes;
    int rank = 0;
    int box_elements = 0;
    /// A row of a box, its x and each stride are a multiple of this.
    int granule = 0;
    std::int64_t most_elements = 0;
    std::int64_t most_stride = 0;
    int shared_alignment = 0;
    int message_cycles = 0;
};

struct GpuSpec {
    double clock_mhz = 0;
    int compute_units = 0;
    int wavefronts_per_unit = 0;
    /// Of a wavefront, warp or subgroup.
    int lanes = 0;
    GlobalMemorySpec global;
    ChannelMap map;
    SharedMemorySpec shared;
    std::optional<XeSpec> xe;
    std::optional<TmaSpec> tma;

    double cycles_per_ns() const { return clock_mhz / 1000; }
};

}  // namespace stripesim::gpu
