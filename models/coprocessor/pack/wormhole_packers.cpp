#include "models/coprocessor/pack/wormhole_packers.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "models/coprocessor/pack/dst_reader.hpp"
#include "models/coprocessor/pack/fields.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor::pack {
namespace {

/// The downsampling mask counts from an instruction's first datum, and repeats.
std::uint32_t sampled_from(const Pass& pass, std::uint32_t done, std::uint32_t column, std::uint32_t count) {
    const auto pattern = static_cast<std::uint16_t>(pass.sampled_columns());
    return std::uint32_t{std::rotr(pattern, static_cast<int>(done % 16))} << column &
           column_range(column, count);
}

/// The index of the first datum. Only the X counter reaches inside 16 bytes.
std::uint32_t first_datum(std::uint32_t address, std::uint32_t x, DataFormat format) {
    const std::uint32_t per_unit = Stream::unit / bytes_of(format);
    return address / Stream::unit * per_unit + x % per_unit;
}

/// `bits` are at the top of the word. A block format's datum comes without its exponent.
std::uint32_t datum_from_l1(std::uint32_t bits, DataFormat format) {
    if (block_bits_of(format) != 0) return (bits & sign_bit) | (bits & ~sign_bit) >> 8;
    return has_short_exponent(format) ? from_fp16(bits >> 16) : bits;
}

PackWork::L1Range pack_l1(const State& state, Pass& pass, std::uint32_t x, std::uint32_t count) {
    const DataFormat format = pass.in_format();
    if (format == DataFormat::tf32 || block_bits_of(format) % 8 != 0)
        undefined("packing this format from L1");
    const std::uint32_t size = bytes_of(format);
    const std::uint32_t start = pass.own(field::l1_source_page) << 18 | (pass.input_address() & 0x3FFFF);
    const PackWork::L1Range range{first_datum(start, x, format) * size & 0x1FFFFF, count * size};
    const std::span<const std::uint8_t> source = state.l1_bytes(range.address, range.bytes);
    for (std::uint32_t done = 0; done < count; done += column_count) {
        const std::uint32_t here = std::min(count - done, column_count);
        Datums datums{};
        for (std::uint32_t column = 0; column < here; ++column)
            std::memcpy(&datums[column], &source[std::size_t{done + column} * size], size);
        change_each(datums,
                    [=](std::uint32_t bits) { return datum_from_l1(bits << (32 - 8 * size), format); });
        pass.pack(datums, sampled_from(pass, done, 0, here));
    }
    return range;
}

}  // namespace

void WormholePackers::Position::move_on(std::uint32_t datums, const ConfigView& config,
                                        std::uint32_t packer) {
    column = (column + datums) % column_count;
    if (column != 0) return;
    const bool is_transposed = config(field::planes_count_first, packer) != 0;
    std::uint32_t& inner = is_transposed ? plane : row;
    if (++inner != config(field::rows_per_plane, packer)) return;
    inner = 0;
    ++(is_transposed ? row : plane);
}

PackWork WormholePackers::execute(State& state, Pacr pacr) {
    PackWork work;
    work.active = std::max(pacr.selection(), 1U);
    if (!std::has_single_bit(work.active) && work.active != 0b0011 && work.active != 0b1100 &&
        work.active != 0b1111)
        undefined("a mask of packers that is not one, a pair or all four");

    const ConfigView config = state.config_of(pacr.thread);
    std::array<bool, thread_count> uses_adc{};
    for (std::uint32_t packer = 0; packer < outputs_.size(); ++packer) {
        if ((work.active >> packer & 1) == 0) continue;
        const std::uint32_t chosen = config(field::adc_thread, field::block_of(state.generation, packer));
        const std::uint32_t thread = pacr.overrides_thread() ? chosen % 3 : pacr.thread;
        uses_adc[thread] = true;
        if (!pacr.flushes()) pack(state, pacr, packer, state.adcs[thread].packers, work);
    }
    if (pacr.is_last() || pacr.flushes()) close(state, work);
    for (std::size_t thread = 0; thread < thread_count; ++thread) {
        if (uses_adc[thread]) advance(state.adcs[thread].packers, config, pacr.modifier());
    }
    return work;
}

void WormholePackers::close(const State& state, PackWork& work) {
    work.flushed = true;
    for (std::uint32_t packer = 0; packer < outputs_.size(); ++packer) {
        if ((work.active >> packer & 1) == 0) continue;
        Output& output = outputs_[packer];
        work.accumulated |= output.is_open() && output.accumulates();
        output.close(state, work.writes[packer]);
        positions_[packer] = {};
    }
}

void WormholePackers::pack(const State& state, Pacr pacr, std::uint32_t packer, const Adc::Channels& adc,
                           PackWork& work) {
    const ConfigView config = state.config_of(pacr.thread);
    const std::uint32_t x = adc[0].x.value;
    if (adc[1].x.value + 1 < x) undefined("an X range that ends before it starts");
    const std::uint32_t count = adc[1].x.value + 1 - x;

    Pass pass(state, config, packer, adc, outputs_[packer], work.writes[packer]);
    if (pass.own(field::downsample_rate) != 0) unmodelled("Downsample_rate");
    work.datums_each = std::max(work.datums_each, count);
    work.accumulated |= outputs_[packer].accumulates();
    if (pacr.packs_zeros()) {
        for (std::uint32_t done = 0; done < count; done += column_count)
            pass.pack({}, sampled_from(pass, done, 0, std::min(count - done, column_count)));
    } else if (packer == 0 && pass.own(field::reads_l1) != 0) {
        work.l1_source = pack_l1(state, pass, x, count);
    } else {
        const std::uint32_t first = first_datum(pass.input_address(), x, pass.in_format());
        const std::uint32_t row = first / column_count + config(field::dst_row_offset, packer);
        work.reads[packer] = {row % Dst::row_count, first % column_count, count};
        work.reads_wide_rows = config(field::reads_wide) != 0;
        vectorised([&] { pack_dst(state, config, packer, pass, work.reads[packer]); });
    }
}

void WormholePackers::pack_dst(const State& state, const ConfigView& config, std::uint32_t packer, Pass& pass,
                               PackWork::Read read) {
    const DstReader reader(state, config, pass.in_format());
    Position& position = positions_[packer];
    for (std::uint32_t done = 0; done < read.datums;) {
        const std::uint32_t row = (read.row + (read.column + done) / column_count) % Dst::row_count;
        const std::uint32_t column = (read.column + done) % column_count;
        // As far as both the row of Dst and the row of the tile go.
        const std::uint32_t count =
            std::min(read.datums - done, column_count - std::max(column, position.column));
        const std::uint32_t plane = position.plane + config(field::plane_offset, packer);
        pass.pack(reader.read(row, pass.edge_mask(position.row, plane), plane),
                  sampled_from(pass, done, column, count));
        position.move_on(count, config, packer);
        done += count;
    }
}

}  // namespace stripesim::coprocessor::pack
