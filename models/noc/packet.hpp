#pragma once

#include <cstddef>
#include <cstdint>

#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

struct MulticastTree;
struct Transaction;

/// A router's three ports, as inputs and as outputs.
enum Side : std::uint8_t { x_side, y_side, niu_side };
inline constexpr std::size_t side_count = 3;

/// A link's VCs are numbered dateline bit, two class bits, buddy bit. Software chooses the low three.
inline constexpr std::size_t vc_count = 16;
inline constexpr std::uint8_t dateline_bit = 8;
inline constexpr std::uint8_t buddy_bit = 1;
inline constexpr std::uint8_t response_vc = 6;

constexpr bool is_response_vc(std::size_t vc) { return (vc & response_vc) == response_vc; }

/// The header flit. The data flits that follow it are only counted: the bytes stay in the transaction.
struct Packet {
    Transaction* transaction = nullptr;
    NocCoord destination;
    /// Replaces `destination`.
    const MulticastTree* tree = nullptr;
    /// Header included.
    int flits = 1;
    std::uint8_t vc = 0;
    /// Whether any router may flip the buddy bit.
    bool dynamic_vc = false;
    /// Whether it waits in the network until the destination's request queue has a place for it.
    bool needs_queue_place = false;
    /// Links the headers that wait in one buffer.
    Packet* next = nullptr;
};

}  // namespace stripesim
