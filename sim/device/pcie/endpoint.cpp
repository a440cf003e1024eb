#include "sim/device/pcie/endpoint.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

#include "sim/device/card.hpp"
#include "sim/device/pcie/telemetry.hpp"

namespace stripesim {
namespace {

// The maps are from isa: PCIExpressTile and ARCTile.
/// Where we put BARs 0, 2 and 4 on the bus. Each is aligned to its largest size.
constexpr std::uint64_t bar_spacing = std::uint64_t{1} << 35;
constexpr std::uint64_t bar_base(std::uint64_t bar) { return (bar / 2 + 1) * bar_spacing; }
/// Wormhole's BAR 4 is the top of its BAR 0.
constexpr std::uint64_t wormhole_bar4_in_bar0 = 0x1E00'0000;
constexpr std::uint64_t wormhole_bar4_bytes = 0x200'0000;

constexpr std::uint64_t arc_peripherals = 0x8000'0000;

}  // namespace

PcieEndpoint::PcieEndpoint(Card& card)
    : card_(card),
      generation_(generation_of(card.spec())),
      tlbs_(generation_),
      atu_(generation_),
      arc_(card) {}

std::uint32_t PcieEndpoint::read_config(std::uint64_t offset) {
    const bool wormhole = generation_ == Generation::wormhole;
    if (offset % 4 != 0 || offset >= 0x40) {
        card_.refuse(
            fmt::format("the host read PCI configuration space at {:#x}, which is not modelled", offset));
    }
    if (offset >= 0x10 && offset < 0x28) {
        constexpr std::uint64_t is_64_bit = 4;
        const std::uint64_t index = (offset - 0x10) / 4;
        return static_cast<std::uint32_t>((bar_base(index) | is_64_bit) >> index % 2 * 32);
    }
    switch (offset) {
        case 0x00: return (wormhole ? 0x401EU : 0xB140U) << 16 | 0x1E52;  // device and vendor
        case 0x04: return 6;                                     // decodes memory, and masters the bus
        case 0x08: return wormhole ? 0x1200'0001 : 0x1200'0000;  // an accelerator, and its revision
        default: return 0;  // the rest of the header: no ROM, capabilities or interrupt pin
    }
}

void PcieEndpoint::read(std::uint64_t address, std::span<std::uint8_t> out) {
    const Place place = bar_place(address);
    const auto target = window(place, out.size());
    if (!target) return read_words(place, out);
    if (target->multicast_start) card_.refuse("the host read through a TLB window that is set to multicast");
    const NocCoord tile = card_.tile_at(target->end, target->noc);
    if (is_edge_tile(tile)) return read_words({0, target->address, tile, target->noc}, out);
    card_.read(tile, target->address, out);
}

void PcieEndpoint::write(std::uint64_t address, std::span<const std::uint8_t> data) {
    const Place place = bar_place(address);
    const auto target = window(place, data.size());
    if (!target) return write_words(place, data);
    const NocCoord tile = card_.tile_at(target->end, target->noc);
    if (target->strided)
        card_.refuse("the host's multicast skips part of its rectangle, which is not modelled");
    if (const auto start = target->multicast_start) {
        return card_.multicast({card_.tile_at(*start, target->noc), tile}, target->address, data,
                               target->noc);
    }
    if (is_edge_tile(tile)) return write_words({0, target->address, tile, target->noc}, data);
    card_.write(tile, target->address, data);
}

PcieEndpoint::Place PcieEndpoint::bar_place(std::uint64_t address) {
    if (address < bar_base(0) || address >= bar_base(4) + bar_spacing) {
        card_.refuse(
            fmt::format("the host used the bus address {:#x}, which is in none of the card's BARs", address));
    }
    const int bar = static_cast<int>(address / bar_spacing - 1) * 2;
    const std::uint64_t offset = address % bar_spacing;
    if (generation_ == Generation::wormhole && bar == 4 && offset < wormhole_bar4_bytes) {
        return {0, wormhole_bar4_in_bar0 + offset, std::nullopt, 0};
    }
    return {bar, offset, std::nullopt, 0};
}

std::optional<TlbTarget> PcieEndpoint::window(const Place& place, std::size_t size) {
    const auto target = tlbs_.target(place.bar, place.address);
    if (target && size > target->bytes_left) {
        card_.refuse(fmt::format(
            "the host's access to {} bytes at {:#x} in BAR {} runs past the end of its TLB window", size,
            place.address, place.bar));
    }
    return target;
}

bool PcieEndpoint::is_edge_tile(NocCoord tile) const {
    return tile == card_.spec().floor_plan.arc || tile == card_.spec().floor_plan.pcie;
}

void PcieEndpoint::read_words(Place place, std::span<std::uint8_t> out) {
    if (place.address % 4 != 0 || out.size() % 4 != 0) refuse("read", place, out.size());
    for (std::size_t at = 0; at < out.size(); at += 4, place.address += 4) {
        const auto word = read_word(place);
        if (!word) refuse("read", place, 4);
        std::memcpy(&out[at], &*word, 4);
    }
}

void PcieEndpoint::write_words(Place place, std::span<const std::uint8_t> data) {
    if (place.address % 4 != 0 || data.size() % 4 != 0) refuse("wrote", place, data.size());
    for (std::size_t at = 0; at < data.size(); at += 4, place.address += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &data[at], 4);
        if (!write_word(place, word)) refuse("wrote", place, 4);
    }
}

std::optional<std::uint32_t> PcieEndpoint::read_word(const Place& place) {
    if (const std::uint8_t* bytes = tlb_register(place)) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes, 4);
        return word;
    }
    if (place.bar == 2) {
        const std::uint32_t* word = atu_.register_at(place.address);
        return word != nullptr ? std::optional(*word) : std::nullopt;
    }
    if (const auto word = read_niu(place)) return word;
    const auto address = arc_address(place);
    return address ? arc_.read(*address) : std::nullopt;
}

bool PcieEndpoint::write_word(const Place& place, std::uint32_t word) {
    if (std::uint8_t* bytes = tlb_register(place)) {
        std::memcpy(bytes, &word, 4);
        return true;
    }
    if (place.bar == 2) {
        std::uint32_t* held = atu_.register_at(place.address);
        if (held != nullptr) *held = word;
        return held != nullptr;
    }
    const auto address = arc_address(place);
    return address && arc_.write(*address, word);
}

std::uint8_t* PcieEndpoint::tlb_register(const Place& place) {
    const std::uint64_t offset = place.address - TlbWindows::registers_at;
    return !place.tile && place.bar == 0 && offset < tlbs_.registers().size() ? &tlbs_.registers()[offset]
                                                                              : nullptr;
}

std::optional<std::uint64_t> PcieEndpoint::arc_address(const Place& place) const {
    const bool wormhole = generation_ == Generation::wormhole;
    if (place.tile) {
        // Wormhole has the crossbar only at this address, and Blackhole at 0 too.
        constexpr std::uint64_t crossbar = 0x8'0000'0000;
        const std::uint64_t high = place.address >> 32 << 32;
        if (place.tile != card_.spec().floor_plan.arc || (high != crossbar && (wormhole || high != 0)))
            return {};
        return place.address - high;
    }
    constexpr std::uint64_t memory_in_bar = 0x1FE8'0000, peripherals_in_bar = 0x1FF0'0000,
                            bar_end = 0x2000'0000;
    if (place.bar != 0 || place.address < memory_in_bar || place.address >= bar_end) return {};
    return place.address < peripherals_in_bar ? place.address - memory_in_bar + 0x1000'0000
                                              : place.address - peripherals_in_bar + arc_peripherals;
}

/// Of these tiles' NIUs, the driver asks only where they are and whether they translate.
std::optional<std::uint32_t> PcieEndpoint::read_niu(const Place& place) const {
    const bool wormhole = generation_ == Generation::wormhole;
    const FloorPlanSpec& plan = card_.spec().floor_plan;
    const auto on_crossbar = arc_address(place);
    const std::uint64_t address = on_crossbar.value_or(place.address);
    const auto tile = on_crossbar ? plan.arc : place.tile ? place.tile : plan.pcie;
    if (!tile) return std::nullopt;
    for (int noc = 0; noc < noc_count; ++noc) {
        std::uint64_t base = 0;
        if (on_crossbar) {
            base = arc_peripherals + (noc == 0 ? 0x5'0000 : 0x5'8000);
        } else if (place.tile && noc == place.noc) {
            base = wormhole ? 0xF'FFB2'0000 : 0xFFFF'FFFF'FF00'0000;
        } else if (!place.tile && place.bar == 0) {
            base = wormhole ? (noc == 0 ? 0x1FD2'0000 : 0x1FDA'0000) : (noc == 0 ? 0x1FD0'4000 : 0x1FD1'4000);
        } else {
            continue;
        }
        if (address == base + 0x100) return 1U << 14;  // NIU_CFG_0: translation is on
        if (address != base + (wormhole ? 0x2C : 0x44)) continue;
        return pack_coordinates(card_.floor_plan().to_raw(*tile, noc)) |
               static_cast<std::uint32_t>(plan.width << 12 | plan.height << 19 | (1 - noc) << 28);
    }
    return std::nullopt;
}

void PcieEndpoint::refuse(const char* verb, const Place& place, std::size_t size) {
    const std::string where = !place.tile                                 ? fmt::format("BAR {}", place.bar)
                              : place.tile == card_.spec().floor_plan.arc ? "the ARC tile"
                                                                          : "the PCIe tile";
    card_.refuse(fmt::format("the host {} {} bytes at {:#x} in {}, which is not modelled", verb, size,
                             place.address, where));
}

}  // namespace stripesim
