#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/settings.hpp"

namespace stripesim::coprocessor::unpack {

/// Sixteen datums on their way. From L1, a block float has its sign in bit 7 and its exponent above that.
using Datums = std::array<std::uint32_t, column_count>;

/// A datum's size in L1.
std::uint32_t bits_of(DataFormat format);
bool is_block_float(DataFormat format);

/// Turns datums of L1 into what Src or Dst holds.
class Conversion {
public:
    /// Leaves them as they are.
    Conversion() = default;
    /// Refuses a pair of formats that the unpackers do not convert between.
    Conversion(const State& state, const Settings& settings, bool to_dst);

    void operator()(Datums& datums) const {
        if (decode_ != nullptr) decode_(datums);
        if (narrow_ != nullptr) narrow_(datums);
    }

private:
    void (*decode_)(Datums&) = nullptr;
    /// From Src's 19 bits to Dst's 16.
    void (*narrow_)(Datums&) = nullptr;
};

}  // namespace stripesim::coprocessor::unpack
