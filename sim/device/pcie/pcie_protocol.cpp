#include "sim/device/pcie/pcie_protocol.hpp"

#include <algorithm>
#include <cstring>

#include "sim/device/card.hpp"

namespace stripesim {

std::size_t PcieProtocol::serve(std::span<const std::uint8_t> received, Bytes& reply) {
    pcie::Message request;
    if (received.size() < sizeof request) return 0;
    std::memcpy(&request, received.data(), sizeof request);
    if (request.size > pcie::max_size || request.kind > pcie::Kind::wait) {
        card_.refuse("the program sent something that this stripesim's libttsim.so does not send");
    }
    if (request.kind == pcie::Kind::write) {
        if (received.size() < sizeof request + request.size) return 0;
        const HostDma::Turn turn(dma_, std::nullopt, endpoint_.outbound_atu());
        endpoint_.write(request.address, received.subspan(sizeof request, request.size));
        return sizeof request + request.size;
    }
    const pcie::Message done{pcie::Kind::done, request.size};
    const std::size_t start = reply.size();
    reply.resize(start + sizeof done + request.size);
    std::memcpy(&reply[start], &done, sizeof done);
    answer(request, std::span(reply).last(request.size));
    return sizeof request;
}

void PcieProtocol::answer(const pcie::Message& request, std::span<std::uint8_t> out) {
    const HostDma::Turn turn(dma_, socket_, endpoint_.outbound_atu());
    if (request.kind == pcie::Kind::read) {
        endpoint_.read(request.address, out);
    } else if (request.kind == pcie::Kind::read_config) {
        const std::uint32_t word = endpoint_.read_config(request.address);
        std::copy_n(reinterpret_cast<const std::uint8_t*>(&word), std::min(out.size(), sizeof word),
                    out.begin());
    } else if (request.kind == pcie::Kind::wait) {
        card_.wait();
    } else if (request.kind == pcie::Kind::close) {
        card_.host_left();
    }
    if (dma_.failed())
        card_.refuse("a kernel used the host's memory while the program was not waiting for the card");
}

}  // namespace stripesim
