#pragma once

#include "sim/device/protocol.hpp"

namespace stripesim {

class Card;

/// The protocol of tt-metal 0.60: reads, writes and resets, each at a tile's translated coordinates.
class NngProtocol final : public Protocol {
public:
    explicit NngProtocol(Card& card) : card_(card) {}

    Bytes greeting() const override;
    std::size_t serve(std::span<const std::uint8_t> received, Bytes& reply) override;

private:
    void serve_message(Bytes& reply);

    Card& card_;
    bool shaken_hands_ = false;
    /// A copy, since FlatBuffers reads its fields in place and a frame misaligns them.
    Bytes message_;
};

}  // namespace stripesim
