#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/coprocessor/state/config.hpp"
#include "models/coprocessor/state/counters.hpp"
#include "models/coprocessor/state/dst.hpp"
#include "models/coprocessor/state/src.hpp"
#include "models/memory/l1_use.hpp"

namespace stripesim::coprocessor {

/// What the coprocessor's units share. An instruction's value is a change to this, and takes no time.
struct State {
    State(Generation design, std::span<std::uint8_t> memory) : generation(design), l1(memory) {}

    Generation generation;
    std::span<std::uint8_t> l1;
    L1Use* l1_use = nullptr;
    Config config;
    Dst dst;
    /// SrcA, which unpacker 0 fills, and SrcB.
    std::array<Src, 2> src;
    std::array<Rwc, thread_count> rwcs;
    std::array<Adc, thread_count> adcs;
    std::array<std::array<std::uint32_t, 64>, thread_count> gprs{};
    /// The vector unit's BLOCK_DEST_MOV: bit n keeps the matrix unit's moves out of column n.
    std::uint32_t unmoved_columns = 0;

    bool is_blackhole() const { return generation == Generation::blackhole; }
    ConfigView config_of(std::uint32_t thread) const { return {config, generation, thread}; }

    void carry(Archive& archive);

    /// To be called when data get to where they could decide a branch or an address.
    void show_data() const {
        if (l1_use != nullptr) l1_use->steering.saw_data();
    }

    /// Refuses the instruction unless all these bytes exist. One that `replaces` them reads none.
    std::span<std::uint8_t> l1_bytes(std::uint64_t address, std::uint64_t size, bool replaces = false) const {
        if (address > l1.size() || size > l1.size() - address) undefined("an address beyond L1");
        if (l1_use != nullptr) replaces ? l1_use->write(address, size) : l1_use->read(address, size);
        return l1.subspan(address, size);
    }
};

}  // namespace stripesim::coprocessor
