#pragma once

#include <cstdint>

namespace stripesim {

/// The fields of this and the other specs are explained, with their sources, in `scenarios/chips/`.
struct NocSpec {
    std::uint32_t flit_bytes = 0;
    std::uint32_t packet_bytes = 0;
    int hop_cycles = 0;
    int credit_cycles = 0;
    int vc_flits = 0;
    int pooled_flits = 0;
    /// For NoC 0 and NoC 1, the column and row (NoC0) whose incoming link flips the dateline bit.
    int dateline_column[2] = {};
    int dateline_row[2] = {};
    int reservation_cycles = 0;
    int reservation_hop_cycles = 0;
    int release_hop_cycles = 0;
};

/// How the routers advance. Both give the same cycles; `reference` is the plain, slow way.
enum class Stepping { fast, reference };

}  // namespace stripesim
