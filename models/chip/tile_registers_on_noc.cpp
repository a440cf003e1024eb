#include "models/chip/tile_registers_on_noc.hpp"

#include <array>
#include <bit>

#include "models/tensix/tensix.hpp"

namespace stripesim {

using RegisterBytes = std::array<std::uint8_t, 4>;

std::optional<std::uint32_t> TileRegistersOnNoc::load(std::uint32_t address) const {
    RegisterBytes bytes{};
    if (tile_.host_read(address, bytes)) return std::nullopt;
    return std::bit_cast<std::uint32_t>(bytes);
}

/// A store that starts a command or a core could fail where it lands, and there no core is to blame for it.
bool TileRegistersOnNoc::can_store(std::uint32_t address) const {
    return load(address) && tile_.only_sets(address, 0) && tile_.only_sets(address, ~0U);
}

void TileRegistersOnNoc::store(std::uint32_t address, std::uint32_t value) {
    tile_.host_write(address, std::bit_cast<RegisterBytes>(value), {});
}

}  // namespace stripesim
