#include "models/coprocessor/pack/pass.hpp"

#include <algorithm>

#include "models/coprocessor/pack/fields.hpp"

namespace stripesim::coprocessor::pack {
namespace {

std::uint32_t table_entry(std::uint32_t table, std::uint32_t index) { return table >> index % 16 * 2 & 3; }

}  // namespace

Pass::Pass(const State& state, const ConfigView& config, std::uint32_t set, const Adc::Channels& adc,
           Output& output, PackWork::Write& written)
    : state_(state),
      config_(config),
      set_(set),
      block_(field::block_of(state.generation, set)),
      adc_(adc),
      output_(output),
      written_(written),
      in_format_(static_cast<DataFormat>(own(field::in_format))),
      out_format_(static_cast<DataFormat>(own(field::out_format))),
      conversion_(in_format_, out_format_,
                  config(field::fp8_is_e4m3, field::section_of(state.generation, set)) != 0) {
    refuse_what_is_not_modelled();
    if (own(field::has_exponent_threshold) != 0 && !is_integer(in_format_))
        smallest_kept_ = own(field::exponent_threshold) << 23;
    const bool is_unsigned = config(field::reads_unsigned) != 0;
    const bool accumulates = own(field::accumulates) != 0;
    output.choose(out_format_,
                  accumulates ? accumulator_of(state.generation, out_format_, is_unsigned) : overwrite);
    if (!output.is_open()) open_tile();
}

void Pass::refuse_what_is_not_modelled() const {
    const std::uint32_t uncompressed = config_(field::has_uncompressed_sets) != 0
                                           ? config_(field::uncompressed_sets) >> set_ & 1
                                           : own(field::uncompressed);
    if (uncompressed == 0) unmodelled("zero compression");
    if (own(field::adds_destination_offset) != 0) unmodelled("Add_l1_dest_addr_offset");
    if (own(field::no_shared_exponent) != 0) unmodelled("Dis_shared_exp_assembler");
    if (own(field::forces_largest_plane) != 0) unmodelled("Force_pack_per_max_xy_plane");
    if (own(field::chooses_last_interfaces) != 0) unmodelled("Auto_set_last_pacr_intf_sel");
    if (own(field::read_mode) != 0) unmodelled("the packer's Read_mode");
    if (config_(field::packs_per_plane, set_) != 0) unmodelled("ending a tile by pack_per_xy_plane");
    if (config_(field::late_rounding_is_stochastic) != 0) unmodelled("stochastic rounding in the packer");

    // Blackhole has no use for the format of the matrix unit's results.
    auto early_format =
        state_.is_blackhole() ? in_format_ : static_cast<DataFormat>(config_(field::dst_format));
    if (config_(field::overrides_dst_format) != 0)
        early_format = static_cast<DataFormat>(config_(field::overriding_dst_format));
    if (early_format != in_format_) unmodelled("an In_data_format that differs from the format of Dst");
}

void Pass::open_tile() {
    const auto start_of = [&](std::uint32_t block) {
        return config_(field::destination, block) + 1 - config_(field::no_tile_header, block);
    };
    std::uint32_t address = start_of(block_) + output_offset();
    // The top bit of packer 0's address makes the others' relative to it.
    if (!state_.is_blackhole() && set_ != 0 && start_of(0) >> 31 != 0) address += start_of(0);

    const std::uint32_t fifo = field::section_of(state_.generation, set_) + set_ % 2 * 2;
    if (address > config_(field::fifo_limit, fifo) * 2 + 1) address -= config_(field::fifo_size, fifo) * 2;

    // FP8 and INT8 have no exponents, but leave room for them too.
    output_.open(address, address + (bytes_of(out_format_) == 1 ? own(field::exponent_section_size) : 0));
}

std::uint32_t Pass::sampled_columns() const {
    const std::uint32_t mask = own(field::downsample_mask);
    return mask != 0 ? mask : 0xFFFF;
}

std::uint32_t Pass::input_address() const {
    const AdcChannel& in = adc_[0];
    return config_(field::in_base) + in.x.value * (config_(field::in_x_stride) & 0xF) +
           in.y.value * config_(field::in_y_stride) + in.z.value * config_(field::in_z_stride) +
           in.w.value * config_(field::in_w_stride);
}

std::uint32_t Pass::output_offset() const {
    const AdcChannel& out = adc_[1];
    const std::uint32_t sum = config_(field::out_base) + out.y.value * config_(field::out_y_stride) +
                              out.z.value * config_(field::out_z_stride) +
                              out.w.value * config_(field::out_w_stride);
    // Blackhole's sum is in bytes, and wraps at 256 KiB: llk_pack_fast_untilize.h has that from silicon.
    return state_.is_blackhole() ? (sum & 0x3FFFF) / Stream::unit : sum & ~0xFU;
}

std::uint32_t Pass::edge_mask(std::uint32_t tile_row, std::uint32_t plane) const {
    std::uint32_t rows = table_entry(config_(field::row_table_choices), set_);
    if (config_(field::masks_by_plane) != 0) {
        const std::uint32_t planes = table_entry(config_(field::plane_table_choices), set_);
        rows = table_entry(config_(field::plane_table, planes), plane);
    }
    return config_(field::edge_mask, table_entry(config_(field::row_table, rows), tile_row));
}

void Pass::pack(Datums datums, std::uint32_t columns) {
    if (const std::uint32_t smallest = smallest_kept_; smallest != 0)
        change_each(datums, [=](std::uint32_t x) { return (x & ~sign_bit) < smallest ? 0 : x; });
    conversion_.apply(datums);
    std::uint32_t count = column_count;
    if (columns != 0xFFFF) {
        count = 0;
        for (std::uint32_t column = 0; column < column_count; ++column) {
            if ((columns >> column & 1) != 0) datums[count++] = datums[column];
        }
    }
    if (count != 0) output_.write(state_, datums, count, written_);
}

void Pass::pack_zeros(std::uint32_t count) {
    for (std::uint32_t done = 0; done < count; done += column_count)
        output_.write(state_, {}, std::min(count - done, column_count), written_);
}

void advance(Adc::Channels& adc, const ConfigView& config, std::uint32_t modifier) {
    const std::uint32_t word = config(field::address_modifier, modifier);
    for (std::uint32_t channel = 0; channel < adc.size(); ++channel) {
        const std::uint32_t y = word >> channel * 6;
        const std::uint32_t z = word >> (12 + channel * 2);
        adc[channel].y.modify(y & 0xF, (y & 0x10) != 0, (y & 0x20) != 0);
        adc[channel].z.modify(z & 1, false, (z & 2) != 0);
    }
}

}  // namespace stripesim::coprocessor::pack
