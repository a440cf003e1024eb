#pragma once

#include <cstdint>

#include "models/coprocessor/pack/datums.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor::pack {

/// The stages that only datums from Dst pass: early format conversion, edge masking and ReLU.
class DstReader {
public:
    DstReader(const State& state, const ConfigView& config, DataFormat format);

    /// Columns without their bit in `edge_mask` are replaced. `plane` chooses an integer's descaling.
    Datums read(std::uint32_t row, std::uint32_t edge_mask, std::uint32_t plane) const;

private:
    enum class Source : std::uint8_t { wide, wide_opaque, bf16, fp16, opaque };
    enum class Relu : std::uint8_t { none, zero, minimum, maximum };

    void choose_wide_conversion();
    void choose_narrow_conversion();
    void keep(std::uint32_t mantissa_width, bool rounds);
    void choose_relu();

    Datums fetch(std::uint32_t row) const;
    void convert(Datums& datums) const;
    void convert_to_bytes(Datums& datums, std::uint32_t plane) const;
    void mask(Datums& datums, std::uint32_t edge_mask) const;
    void rectify(Datums& datums) const;

    const State& state_;
    const ConfigView& config_;
    DataFormat format_;
    bool is_raw_;
    bool has_ten_bits_;

    Source source_ = Source::wide;
    std::uint32_t kept_bits_ = ~0U;
    bool rounds_ = false;
    /// Blackhole makes FP16 of an eight-bit exponent, after ReLU.
    bool narrows_ = false;

    Relu relu_ = Relu::none;
    std::uint32_t relu_threshold_ = 0;
    /// The largest datum that the hardware does not take to be above the threshold.
    std::uint32_t relu_limit_ = 0;
    std::uint32_t columns_keeping_threshold_ = 0;
};

}  // namespace stripesim::coprocessor::pack
