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

// clang-format off
enum class Decoding : std::uint8_t {
    none, fp32_for_dst, fp32_as_tf32, fp32_as_bf16, fp32_as_fp16, bf16, fp16, int16, uint8, int8, e4m3, e5m2,
    padded_e5m2, long_block_float, short_block_float,
};
// clang-format on

/// Turns datums of L1 into what Src or Dst holds.
class Conversion {
public:
    /// Leaves them as they are.
    Conversion() = default;
    /// Refuses a pair of formats that the unpackers do not convert between.
    Conversion(const State& state, const Settings& settings, bool to_dst);

    void operator()(Datums& datums) const;

private:
    Decoding decoding_ = Decoding::none;
    /// If Src's 19 bits are to become Dst's 16, the bits of the exponent there.
    std::uint32_t dst_exponent_mask_ = 0;
};

}  // namespace stripesim::coprocessor::unpack
