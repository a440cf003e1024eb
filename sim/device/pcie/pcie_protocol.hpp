#pragma once

#include "sim/device/pcie/endpoint.hpp"
#include "sim/device/pcie/host_dma.hpp"
#include "sim/device/protocol.hpp"

namespace stripesim {

/// Serves one `libttsim.so`.
class PcieProtocol final : public Protocol {
public:
    /// The connection's socket is only for DMA, which cannot wait for `serve` to return.
    PcieProtocol(Card& card, HostDma& dma, int socket)
        : card_(card), dma_(dma), socket_(socket), endpoint_(card) {}

    std::size_t serve(std::span<const std::uint8_t> received, Bytes& reply) override;

private:
    void answer(const pcie::Message& request, std::span<std::uint8_t> out);

    Card& card_;
    HostDma& dma_;
    int socket_;
    PcieEndpoint endpoint_;
};

}  // namespace stripesim
