#include "sim/device/pcie/host_dma.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "models/chip/chip.hpp"
#include "models/pcie/outbound_atu.hpp"

namespace stripesim {
namespace {

/// Sends or receives all of it. Returns false if the program has gone.
template <class Call, class Byte>
bool move_all(Call call, int socket, short ready, Byte* bytes, std::size_t size) {
    while (size > 0) {
        pollfd waited{socket, ready, 0};
        poll(&waited, 1, -1);
        const ssize_t moved = call(socket, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (moved < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (moved <= 0) return false;
        bytes += moved;
        size -= static_cast<std::size_t>(moved);
    }
    return true;
}

}  // namespace

HostDma::HostDma(Chip& chip) { chip.plug_in(this); }

HostDma::Turn::Turn(HostDma& dma, std::optional<int> awaiting_socket, const OutboundAtu& atu) : dma_(dma) {
    dma.socket_ = awaiting_socket;
    dma.atu_ = &atu;
}

bool HostDma::holds(std::uint64_t address, std::uint64_t size) const {
    return atu_ != nullptr && size <= pcie::max_size && atu_->to_host(address, size);
}

bool HostDma::start(pcie::Kind kind, std::uint64_t address, std::size_t size) {
    const auto target = atu_ != nullptr ? atu_->to_host(address, size) : std::nullopt;
    if (!target || !socket_) return false;
    const pcie::Message message{kind, static_cast<std::uint32_t>(size), *target};
    return move_all(send, *socket_, POLLOUT, reinterpret_cast<const char*>(&message), sizeof message);
}

void HostDma::read(std::uint64_t address, std::span<std::uint8_t> out) {
    failed_ = failed_ || !start(pcie::Kind::read_host, address, out.size()) ||
              !move_all(recv, *socket_, POLLIN, out.data(), out.size());
}

void HostDma::write(std::uint64_t address, std::span<const std::uint8_t> data) {
    failed_ = failed_ || !start(pcie::Kind::write_host, address, data.size()) ||
              !move_all(send, *socket_, POLLOUT, data.data(), data.size());
}

}  // namespace stripesim
