#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/pack/datums.hpp"

namespace stripesim::coprocessor::pack {

/// From the format inside a packer to the one in L1. It truncates, and never rounds.
class LateConversion {
public:
    LateConversion(DataFormat from, DataFormat to, bool fp8_is_e4m3);

    /// Leaves each datum's bits at the bottom of its word. For a block format they are a sign, an exponent in
    /// eight bits and seven bits of mantissa.
    void apply(Datums& datums) const;

private:
    DataFormat from_;
    DataFormat to_;
    bool is_e4m3_;
    std::uint32_t seen_bits_ = ~0U;
    bool flushes_denormals_ = false;
};

/// Sixteen datums that share an exponent, as they lie in L1.
struct Block {
    std::uint8_t exponent = 0;
    std::array<std::uint8_t, column_count> bytes{};
};

/// Rounds converted datums to BFP8, and truncates that to `bits` each.
Block make_block(const Datums& datums, std::uint32_t bits);

}  // namespace stripesim::coprocessor::pack
