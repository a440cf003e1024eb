#include "sim/scenario/compile/unsupported.hpp"

#include <algorithm>
#include <vector>

namespace stripesim {
namespace {

struct UnsupportedPart {
    std::string_view sentence;
    std::vector<std::string_view> path_pieces;
    std::vector<std::string_view> name_prefixes;
    /// For a dataflow kernel, where that needs other advice.
    std::string_view dataflow_sentence = {};
};

const std::vector<UnsupportedPart> unsupported_parts{
    {"the compute API is not simulated, so replace this kernel with one that only waits, pops, pushes and "
     "burns "
     "cycles, such as stripesim's kernels/compute/stand_in.cpp",
     {"compute_kernel_api", "api/compute/", "ckernel", "llk_", "sfpi"},
     {"tile_regs_", "acquire_dst", "release_dst", "pack_tile", "copy_tile", "add_tiles", "sub_tiles",
      "mul_tiles", "matmul_tiles", "mm_init", "binary_op_init", "unary_op_init", "compute_kernel_hw_startup",
      "ckernel"},
     "this dataflow kernel uses the compute headers, which stripesim does not have: in a copy of it, write "
     "out the constants that it takes from them and remove the calls (or, for a compute kernel, set config = "
     "\"compute\")"},
    {"Ethernet, the fabric and sockets are not simulated, so keep this kernel to one chip and stand in for "
     "the other "
     "chips' data with a buffer",
     {"tt_metal/fabric/", "fabric/hw/", "fabric_", "tt_fabric", "ethernet/", "eth_l1_address_map",
      "tt_eth_api", "erisc", "socket_api", "hostdev/socket"},
     {"eth_", "fabric_", "tt_fabric", "socket_", "create_sender_socket", "create_receiver_socket"}},
    {"Quasar is not simulated, so use the kernel's Wormhole or Blackhole version",
     {"quasar", "tt-2xx/"},
     {"quasar"}},
    {"remote circular buffers and global semaphores are not simulated, so use a circular buffer and "
     "semaphores of the "
     "scenario",
     {"remote_circular_buffer", "global_semaphore"},
     {"remote_cb_", "get_remote_sender_cb_interface", "get_remote_receiver_cb_interface"}},
};

template <class Matches>
std::optional<std::string_view> sentence_for(std::vector<std::string_view> UnsupportedPart::*clues,
                                             bool is_dataflow, Matches matches) {
    for (const UnsupportedPart& part : unsupported_parts) {
        if (std::ranges::none_of(part.*clues, matches)) continue;
        return is_dataflow && !part.dataflow_sentence.empty() ? part.dataflow_sentence : part.sentence;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string_view> unsupported_header(std::string_view path, bool is_dataflow) {
    return sentence_for(&UnsupportedPart::path_pieces, is_dataflow,
                        [&](std::string_view piece) { return path.find(piece) != path.npos; });
}

std::optional<std::string_view> unsupported_name(std::string_view name, bool is_dataflow) {
    return sentence_for(&UnsupportedPart::name_prefixes, is_dataflow,
                        [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace stripesim
