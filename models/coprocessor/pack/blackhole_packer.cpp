#include "models/coprocessor/pack/blackhole_packer.hpp"

#include <algorithm>
#include <bit>

#include "models/coprocessor/pack/dst_reader.hpp"
#include "models/coprocessor/pack/fields.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor::pack {
namespace {

constexpr std::uint32_t interface_count = 4;
constexpr std::uint32_t all_interfaces = 0b1111;
/// The late conversion takes its input in groups of this many bytes.
constexpr std::uint32_t group_bytes = 128;

std::uint32_t count_of(std::uint32_t mask) { return static_cast<std::uint32_t>(std::popcount(mask)); }

std::uint32_t datums_per_group(DataFormat in) { return group_bytes / std::max(bytes_of(in), 2U); }

/// The zeros that a card packs after a tile of `count` datums, as PACR.md records them.
std::uint32_t trailing_zeros(DataFormat in, DataFormat out, std::uint32_t count) {
    using enum DataFormat;
    const std::uint32_t size = bytes_of(in);
    if (size == 1) return 0;
    if (size == 2 && out == fp32) {
        const bool has_eight_more = count % 16 == 8 || (count % 64 > 32 && count % 64 < 40);
        return (8 - count % 8) % 8 + (has_eight_more ? 8 : 0);
    }
    const std::uint32_t zeros = count * size % 32 == 16 ? 16 / size : 0;
    const bool doubles_last_group =
        (in == fp32 && out == fp16) || (in == fp16 && out == fp8) || (in == bf16 && block_bits_of(out) != 0);
    if (!doubles_last_group) return zeros;
    const std::uint32_t in_last_group = (count + zeros) % datums_per_group(in);
    return zeros + std::min(in_last_group, datums_per_group(in) - in_last_group);
}

}  // namespace

std::uint32_t BlackholePacker::Job::columns() const {
    const std::uint32_t first = adc[0].x.value % column_count;
    const std::uint32_t last = adc[1].x.value % column_count;
    if (last < first) undefined("an X range that ends before it starts");
    const std::uint32_t kept = column_range(first, last + 1 - first) & pass.sampled_columns() << first;
    if (kept == 0 && pacr.is_last()) undefined("Last with no datum");
    if (pass.sampled_columns() != 0xFFFF && pads()) unmodelled("downsampling with RowPadZero");
    if (kept != 0xFFFF && block_bits_of(pass.out_format()) != 0 && !pads_rows())
        unmodelled("part of a row in a block format");
    return kept;
}

bool BlackholePacker::Job::pads() const {
    const std::uint32_t when = pacr.field(18, 2);
    return when == 1 || (when != 0 && pacr.is_last()) || (when == 2 && !pacr.concatenates());
}

std::uint32_t BlackholePacker::Job::first_tile_row() const {
    const std::uint32_t section = field::section_of(state.generation, context);
    if (config(context % 2 == 0 ? field::even_set_starts_at_row_0 : field::odd_set_starts_at_row_0,
               section) != 0)
        return 0;
    const std::uint32_t stride = config(field::in_y_stride) / column_count / bytes_of(pass.in_format()) % 512;
    const std::uint32_t offset =
        config(field::dst_row_offset, context) >> (stride != 0 ? std::countr_zero(stride) : 0);
    return offset % 4 * interface_count | config(field::first_tile_row, section);
}

PackWork BlackholePacker::execute(State& state, Pacr pacr) {
    if (pacr.flushes() && has_packed_) undefined("Flush, which hangs Blackhole's packer");
    has_packed_ = true;
    const std::uint32_t thread = pacr.overrides_thread() ? pacr.field(13, 2) : pacr.thread;
    if (thread >= thread_count) undefined("AddrCntContext 3");
    Adc::Channels& adc = state.adcs[thread].packers;

    PackWork work;
    const std::uint32_t context = choose_context(state, pacr);
    const bool only_resets_context = pacr.field(2, 2) == 0b10;
    if (!only_resets_context && !pacr.flushes()) pack(state, pacr, context, adc, work);
    advance(adc, state.config_of(pacr.thread), pacr.modifier());
    return work;
}

std::uint32_t BlackholePacker::choose_context(const State& state, Pacr pacr) {
    std::uint32_t& next = next_context_[state.config.bank_of(pacr.thread)];
    const bool takes_turns = pacr.flag(2);
    const std::uint32_t context = takes_turns ? next : pacr.field(21, 2);
    if (takes_turns && state.config_of(pacr.thread)(field::planes_per_context, context) != 0)
        unmodelled("auto_ctxt_inc_xys_cnt");
    next = takes_turns ? (next + (pacr.is_last() ? 1 : 0)) % 4 : 0;
    return context;
}

void BlackholePacker::pack(const State& state, Pacr pacr, std::uint32_t context, const Adc::Channels& adc,
                           PackWork& work) {
    if (output_.is_open() && context != tile_context_) unmodelled("a change of context within a tile");
    tile_context_ = context;
    const ConfigView config = state.config_of(pacr.thread);
    Pass pass(state, config, context, adc, output_, work.writes[0]);
    if (pass.own(field::reads_l1) != 0) unmodelled("packing from L1 on Blackhole");
    if (config(field::planes_count_first, context) != 0) unmodelled("pack_yz_transposed on Blackhole");
    refuse_moving_tile(pass);

    const Job job{state, config, pacr, context, adc, pass, work};
    work.accumulated = output_.accumulates();
    pacr.packs_zeros() ? pack_zeros(job) : vectorised([&] { pack_dst(job); });
    if (job.pads() && !job.pads_rows()) pad_to_16(job);
    if (!pacr.is_last()) return;

    earlier_datums_ += output_.datum_count();
    pass.pack_zeros(trailing_zeros(pass.in_format(), pass.out_format(), output_.datum_count()));
    output_.close(state, work.writes[0]);
    work.flushed = true;
    tile_row_ = 0;
    plane_ = 0;
}

/// A card takes a converted tile's address only when its first group is complete.
void BlackholePacker::refuse_moving_tile(const Pass& pass) {
    const bool is_block = block_bits_of(pass.out_format()) != 0;
    const std::uint32_t group =
        is_block ? interface_count * column_count : datums_per_group(pass.in_format());
    if (output_.datum_count() >= group || (!is_block && pass.in_format() == pass.out_format())) return;
    if (output_.datum_count() != 0 && pass.output_offset() != tile_offset_)
        unmodelled("a change of output address at the start of a converted tile");
    tile_offset_ = pass.output_offset();
}

void BlackholePacker::pack_zeros(const Job& job) {
    if (job.pads()) unmodelled("RowPadZero with ZeroWrite");
    if (job.pacr.selection() != 0) {
        job.work.active = job.pacr.selection();
        job.work.datums_each = count_of(job.columns());
    } else {
        job.work.active = 1;
        job.work.datums_each = job.adc[1].x.value + 1;
        if (job.adc[0].x.value != 0 || job.work.datums_each % column_count != 0 ||
            job.pass.sampled_columns() != 0xFFFF)
            unmodelled("ZeroWrite of part of a row with no read interface");
    }
    job.pass.pack_zeros(count_of(job.work.active) * job.work.datums_each);
}

void BlackholePacker::pack_dst(const Job& job) {
    const auto& [state, config, pacr, context, adc, pass, work] = job;
    const bool is_strided = pacr.flag(17);
    work.reads_wide_rows = config(field::reads_wide) != 0;
    if (is_strided && work.reads_wide_rows && !state.dst.swizzles_wide_rows)
        unmodelled("a strided read of 32-bit Dst without swizzle_32b");
    const std::uint32_t stride = is_strided ? (state.dst.remaps_rows ? 16 : 8) : 1;
    const std::uint32_t rows_in = pass.input_address() / bytes_of(pass.in_format()) / column_count;
    const std::uint32_t start = (rows_in + config(field::dst_row_offset, context)) % Dst::row_count;
    const std::uint32_t own_interface = start / stride % interface_count;
    work.active = (pacr.selection() != 0 ? pacr.selection() : all_interfaces) << own_interface;
    if (work.active > all_interfaces) undefined("read interfaces that leave their group of four rows");

    const DstReader reader(state, config, pass.in_format());
    const std::uint32_t columns = job.columns();
    const std::uint32_t plane = plane_ + config(field::plane_offset, context);
    std::uint32_t tile_row = tile_row_ + job.first_tile_row();
    work.datums_each = (adc[1].x.value - adc[0].x.value) % column_count + 1;
    for (std::uint32_t interface = own_interface; interface < interface_count; ++interface) {
        if ((work.active >> interface & 1) == 0) continue;
        const std::uint32_t row = start + (interface - own_interface) * stride;
        work.reads[interface] = {row, adc[0].x.value % column_count, work.datums_each};
        std::uint32_t edge_mask = pass.edge_mask(tile_row++, plane);
        if (pass.own(field::downsample_rate) != 0) {
            if (edge_mask != 0xFFFF) unmodelled("Downsample_rate with an edge mask");
            edge_mask = pass.own(field::downsample_mask);
        }
        pass.pack(reader.read(row, edge_mask, plane), columns);
        if (job.pads_rows()) pass.pack_zeros(column_count - count_of(columns));
    }

    // The plane ends only if its last row is the instruction's last.
    tile_row_ = static_cast<std::uint8_t>(tile_row_ + count_of(work.active));
    if (tile_row_ != config(field::rows_per_plane, context)) return;
    tile_row_ = 0;
    ++plane_;
}

void BlackholePacker::pad_to_16(const Job& job) {
    if (block_bits_of(job.pass.out_format()) != 0) unmodelled("RowPadZero to 16 datums in a block format");
    const std::uint32_t past = (earlier_datums_ + output_.datum_count()) % column_count;
    const std::uint32_t group = datums_per_group(job.pass.in_format());
    if (past != 0) return job.pass.pack_zeros(column_count - past);
    if (job.pacr.is_last() && output_.datum_count() % group == 0) job.pass.pack_zeros(group);
}

}  // namespace stripesim::coprocessor::pack
