#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "models/pcie/outbound_atu.hpp"
#include "models/pcie/tlb_windows.hpp"
#include "sim/device/pcie/arc.hpp"

namespace stripesim {

/// A card as a PCIe device: its configuration space, and what its BARs hold. An address is one on the bus.
/// The card refuses, by name, each access to what is not modelled.
class PcieEndpoint {
public:
    explicit PcieEndpoint(Card& card);

    std::uint32_t read_config(std::uint64_t offset);
    void read(std::uint64_t address, std::span<std::uint8_t> out);
    void write(std::uint64_t address, std::span<const std::uint8_t> data);

    const OutboundAtu& outbound_atu() const { return atu_; }

private:
    /// An offset in a BAR, or with a tile, an address in that tile.
    struct Place {
        int bar = 0;
        std::uint64_t address = 0;
        std::optional<NocCoord> tile;
        int noc = 0;
    };

    Place bar_place(std::uint64_t address);
    std::optional<TlbTarget> window(const Place& place, std::size_t size);
    bool is_edge_tile(NocCoord tile) const;

    /// The PCIe and ARC tiles take only whole words.
    void read_words(Place place, std::span<std::uint8_t> out);
    void write_words(Place place, std::span<const std::uint8_t> data);
    std::optional<std::uint32_t> read_word(const Place& place);
    bool write_word(const Place& place, std::uint32_t word);
    std::uint8_t* tlb_register(const Place& place);
    std::optional<std::uint64_t> arc_address(const Place& place) const;
    std::optional<std::uint32_t> read_niu(const Place& place) const;
    [[noreturn]] void refuse(const char* verb, const Place& place, std::size_t size);

    Card& card_;
    Generation generation_;
    TlbWindows tlbs_;
    OutboundAtu atu_;
    Arc arc_;
};

}  // namespace stripesim
