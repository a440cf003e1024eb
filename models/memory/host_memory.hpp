#pragma once

#include <cstdint>
#include <span>

namespace stripesim {

/// What lies behind the PCIe tile: the outbound address translation, and the host's memory. An address is the
/// one that the NoC request gives within that tile, as from 0x8'0000'0000 on Wormhole and 1 << 60 on
/// Blackhole.
class HostMemory {
public:
    virtual ~HostMemory() = default;

    /// A request for anything else is refused as it is issued.
    virtual bool holds(std::uint64_t address, std::uint64_t size) const = 0;
    virtual void read(std::uint64_t address, std::span<std::uint8_t> out) = 0;
    virtual void write(std::uint64_t address, std::span<const std::uint8_t> data) = 0;
};

}  // namespace stripesim
