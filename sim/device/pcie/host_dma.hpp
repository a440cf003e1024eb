#pragma once

#include <optional>

#include "models/memory/host_memory.hpp"
#include "sim/device/pcie/wire.hpp"

namespace stripesim {

class Chip;
class OutboundAtu;

/// The memory of the program that is waiting for the card, reached through its `libttsim.so`.
class HostDma final : public HostMemory {
public:
    /// It must last for as long as the chip is advanced.
    explicit HostDma(Chip& chip);

    /// The time for which one request is served. Its library serves DMA only if it awaits an answer.
    class Turn {
    public:
        Turn(HostDma& dma, std::optional<int> awaiting_socket, const OutboundAtu& atu);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { dma_.atu_ = nullptr; }

    private:
        HostDma& dma_;
    };

    /// Whether a request has found the memory gone. The chip's processes cannot throw, so the caller asks.
    bool failed() const { return failed_; }

    bool holds(std::uint64_t address, std::uint64_t size) const override;
    void read(std::uint64_t address, std::span<std::uint8_t> out) override;
    void write(std::uint64_t address, std::span<const std::uint8_t> data) override;

private:
    bool start(pcie::Kind kind, std::uint64_t address, std::size_t size);

    std::optional<int> socket_;
    const OutboundAtu* atu_ = nullptr;
    bool failed_ = false;
};

}  // namespace stripesim
