// SuperPoint's descriptor gather, with the traffic of Tenstorrent's sample_pipe_reader.cpp. A core takes one
// unit: half of the channels of 32 keypoints, each of which samples four cells (taps) of the descriptor map.
//   compile_time_args = ["=accessor(descriptors)", "=accessor(header)", "=accessor(weights)"]
//   runtime_args = ["=descriptors.address", "=header.address", "=weights.address", unit]
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t taps_cb = 0, scratch_cb = 1, weights_cb = 2;
constexpr uint32_t unit_keypoints = 32, group_keypoints = 8, taps = 4;
constexpr uint32_t slice_bytes = 256, preamble_bytes = 64, weight_block_bytes = 64;

struct Keypoint {
    uint16_t x, y;
    uint32_t score;
    /// A tap's cell is the first cell of the row below or above it, plus the column to its right or left.
    uint16_t row_below, row_above, right, left;

    uint32_t cell(uint32_t tap) const {
        return (tap < 2 ? row_above : row_below) + (tap % 2 == 0 ? left : right);
    }
    /// Where its four weights lie in its row of the table.
    uint32_t weights_offset() const { return x * taps * sizeof(uint32_t); }
};

/// One page for each tap, with that tap's slice of each keypoint.
template <class Accessor>
void gather_group(const Accessor& descriptors, const Keypoint* group, uint32_t slice_offset) {
    cb_reserve_back(taps_cb, taps);
    uint32_t slot = get_write_ptr(taps_cb);
    for (uint32_t tap = 0; tap < taps; ++tap) {
        for (uint32_t k = 0; k < group_keypoints; ++k, slot += slice_bytes) {
            noc_async_read(descriptors.get_noc_addr(group[k].cell(tap), slice_offset), slot, slice_bytes);
        }
    }
    noc_async_read_barrier();
    cb_push_back(taps_cb, taps);
}

/// The compute kernel wants each weight 64 times over.
void spread_weights(const Keypoint* group, uint32_t blocks) {
    cb_reserve_back(weights_cb, 2);
    auto* out = reinterpret_cast<uint32_t*>(get_write_ptr(weights_cb));
    for (uint32_t tap = 0; tap < taps; ++tap) {
        for (uint32_t k = 0; k < group_keypoints; ++k) {
            const uint32_t weights =
                blocks + k * weight_block_bytes + group[k].weights_offset() % weight_block_bytes;
            const uint32_t weight = reinterpret_cast<const uint32_t*>(weights)[tap];
#pragma GCC unroll 8
            for (uint32_t copy = 0; copy < 64; ++copy) *out++ = weight;
        }
    }
    cb_push_back(weights_cb, 2);
}

void kernel_main() {
    constexpr auto descriptor_args = TensorAccessorArgs<0>();
    constexpr auto header_args = TensorAccessorArgs<descriptor_args.next_compile_time_args_offset()>();
    constexpr auto weight_args = TensorAccessorArgs<header_args.next_compile_time_args_offset()>();
    const auto descriptors = TensorAccessor(descriptor_args, get_arg_val<uint32_t>(0));
    const uint64_t header = TensorAccessor(header_args, get_arg_val<uint32_t>(1)).get_noc_addr(0);
    const auto weights = TensorAccessor(weight_args, get_arg_val<uint32_t>(2));
    const uint32_t unit = get_arg_val<uint32_t>(3);

    const uint32_t preamble = get_write_ptr(scratch_cb);
    noc_async_read(header, preamble, preamble_bytes);
    noc_async_read_barrier();
    const uint32_t first = unit / 2 * unit_keypoints;
    const uint32_t keypoints_found = reinterpret_cast<const uint32_t*>(preamble)[2];
    if (first >= keypoints_found) return;

    constexpr uint32_t list_bytes = unit_keypoints * sizeof(Keypoint);
    const uint32_t list = preamble + preamble_bytes;
    const uint32_t list_offset = preamble_bytes + first * sizeof(Keypoint);
    noc_async_read(header + list_offset, list, list_bytes);
    noc_async_read_barrier();
    const auto* keypoints = reinterpret_cast<const Keypoint*>(list);

    // This RISC supplies the first group's weights. The first gather's barrier covers them.
    const uint32_t blocks = list + list_bytes;
    for (uint32_t k = 0; k < group_keypoints; ++k) {
        const uint32_t block_offset = keypoints[k].weights_offset() & ~(weight_block_bytes - 1);
        noc_async_read(weights.get_noc_addr(keypoints[k].y, block_offset), blocks + k * weight_block_bytes,
                       weight_block_bytes);
    }
    for (uint32_t k = 0; k < unit_keypoints; k += group_keypoints)
        gather_group(descriptors, keypoints + k, unit % 2 * slice_bytes);
    spread_weights(keypoints, blocks);
}
