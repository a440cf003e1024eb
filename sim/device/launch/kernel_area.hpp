#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "models/chip/host.hpp"
#include "models/riscv/address_range.hpp"

namespace stripesim {

/// The part of each L1 that takes a launch's arguments, CBs and code. On a card, fast dispatch writes zeros
/// for the runtime arguments that a program did not set, and ops count on that to keep their spare cores
/// idle. Slow dispatch leaves the last launch's bytes there, so those are cleared before the next launch's
/// come.
class KernelArea {
public:
    /// tt-metal keeps this much for a launch, above its firmware. So no tensor lies lower, and no argument
    /// higher.
    static constexpr std::uint64_t end = 69 << 10;

    explicit KernelArea(Host& host) : host_(host) {}

    /// Before the host writes to a tile whose firmware runs, and has its mailboxes below `first`.
    void writing(NocCoord tile, std::uint64_t address, std::size_t size, std::uint32_t first);
    void launched(NocCoord tile) { tiles_[tile].is_spent = true; }
    void clear(NocCoord tile);
    /// Each of the host's writes for the latest launch.
    std::span<const AddressRange> written(NocCoord tile) const {
        const auto found = tiles_.find(tile);
        return found != tiles_.end() ? found->second.ranges : std::span<const AddressRange>{};
    }

private:
    struct Written {
        std::vector<AddressRange> ranges;
        bool is_spent = false;
    };

    Host& host_;
    std::map<NocCoord, Written> tiles_;
};

}  // namespace stripesim
