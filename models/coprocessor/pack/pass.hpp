#pragma once

#include <cstdint>

#include "models/coprocessor/pack/late_conversion.hpp"
#include "models/coprocessor/pack/output.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor::pack {

/// The fields of PACR that both chips have.
struct Pacr : Instruction {
    bool is_last() const { return flag(0); }
    bool flushes() const { return flag(1); }
    bool concatenates() const { return flag(4); }
    bool overrides_thread() const { return flag(7); }
    /// Wormhole's packers, or Blackhole's read interfaces.
    std::uint32_t selection() const { return field(8, 4); }
    bool packs_zeros() const { return flag(12); }
    std::uint32_t modifier() const { return field(15, 2); }
};

/// What one PACR does with one set of configuration, as far as the chips agree: addresses, the choice of edge
/// mask, and every stage from exponent thresholding to L1.
class Pass {
public:
    /// Opens a tile in `output`, unless one is open.
    Pass(const State& state, const ConfigView& config, std::uint32_t set, const Adc::Channels& adc,
         Output& output, PackWork::Write& written);

    std::uint32_t own(const ConfigField& field) const { return config_(field, block_); }
    DataFormat in_format() const { return in_format_; }
    DataFormat out_format() const { return out_format_; }
    /// The columns that downsampling keeps.
    std::uint32_t sampled_columns() const;

    /// In bytes of the input format.
    std::uint32_t input_address() const;
    /// What the address counters add to a tile's address, in units of 16 bytes.
    std::uint32_t output_offset() const;
    std::uint32_t edge_mask(std::uint32_t tile_row, std::uint32_t plane) const;

    /// Packs the datums that have their bit in `columns`.
    void pack(Datums datums, std::uint32_t columns);
    void pack_zeros(std::uint32_t count);

private:
    void refuse_what_is_not_modelled() const;
    void open_tile();

    const State& state_;
    const ConfigView& config_;
    std::uint32_t set_;
    std::uint32_t block_;
    const Adc::Channels& adc_;
    Output& output_;
    PackWork::Write& written_;
    DataFormat in_format_;
    DataFormat out_format_;
    LateConversion conversion_;
    std::uint32_t smallest_kept_ = 0;
};

/// Applies PACR's address modifier.
void advance(Adc::Channels& adc, const ConfigView& config, std::uint32_t modifier);

/// A mask of `count` columns from `first` on.
constexpr std::uint32_t column_range(std::uint32_t first, std::uint32_t count) {
    return ((1U << count) - 1) << first;
}

}  // namespace stripesim::coprocessor::pack
