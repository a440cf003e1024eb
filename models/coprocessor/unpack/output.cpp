#include "models/coprocessor/unpack/output.hpp"

#include <algorithm>

namespace stripesim::coprocessor::unpack {
namespace {

using Target = UnpackWork::Target;

/// Unpacker 0's addresses begin this far before its target. What it writes there is lost, or wraps in Dst.
constexpr std::uint32_t halo_rows = 4;
constexpr std::uint32_t whole_row = 0xFFFF;

Target target_of(const Settings& settings) {
    if (settings.unpacker == 1) return Target::src_b;
    const auto choice = settings.uses_contexts ? field::context_to_dst(settings.context) : field::to_dst;
    return settings.has(choice) ? Target::dst : Target::src_a;
}

std::uint32_t first_place(const State& state, const Settings& settings, Target target) {
    const AdcChannel& at = state.adcs[settings.thread].unpackers[settings.unpacker][1];
    const std::uint32_t bytes = settings(field::output_base) + at.y.value * settings(field::y_stride) +
                                at.z.value * settings(field::z_stride) +
                                at.w.value * settings(field::w_stride);
    const std::uint32_t datum_bytes = std::max(bits_of(settings.out_format()) / 8, 1U);
    if (bytes % datum_bytes != 0) undefined("an output address within a datum");
    const std::uint32_t counted = bytes / datum_bytes;
    if (!settings.context_has_shape()) return counted;
    const bool counts = target == Target::dst || settings.has(field::adds_output_counters);
    return settings(field::context_output(settings.context)) + (counts ? counted : 0);
}

}  // namespace

Output::Output(State& state, const Settings& settings)
    : dst_(state.dst),
      bank_(state.src[settings.unpacker].unpacking()),
      target_(target_of(settings)),
      is_wide_(bits_of(settings.out_format()) == 32),
      transposes_(settings.unpacker == 0 && settings.has(field::transposes)),
      has_window_(settings.unpacker == 0 && !settings.has(field::addresses_all_src_a)),
      row_offset_(has_window_ || settings.unpacker == 1
                      ? state.src[settings.unpacker].unpacker_row[settings.thread]
                      : 0),
      column_shift_(settings.unpacker == 0 && !settings.has(field::tilizes)
                        ? settings(field::column_shift(settings.context))
                        : 0),
      places_per_datum_(1U << settings(field::upsample_log2)),
      skips_between_(settings.has(field::upsample_skips)),
      start_(first_place(state, settings, target_)),
      place_(start_) {
    if (!is_dst()) return;
    if (transposes_ || column_shift_ != 0) undefined("a transpose or a column shift on the way to Dst");
    if (!has_window_) undefined("unpacking to Dst with SRCA_SET_SetOvrdWithAddr");
}

void Output::write(const Datums& datums, std::uint32_t count) {
    if (place_ % column_count == 0 && places_per_datum_ == 1 && column_shift_ == 0) {
        write_row(place_ / column_count, datums, (1U << count) - 1);
        place_ += count;
        return;
    }
    for (std::uint32_t i = 0; i < count; ++i, place_ += places_per_datum_) {
        write_one(place_, datums[i]);
        for (std::uint32_t gap = 1; gap < places_per_datum_ && !skips_between_; ++gap)
            write_one(place_ + gap, 0);
    }
}

void Output::write_one(std::uint32_t place, std::uint32_t datum) {
    if (place % column_count < column_shift_) return;
    Datums all;
    all.fill(datum);
    write_row(place / column_count, all, 1U << (place % column_count - column_shift_));
}

/// Src's rows wrap. The documents leave that open, but the LLK's fast tilize relies on it.
std::uint32_t Output::row_in_target(std::uint32_t row) const {
    if (is_dst()) return (row - halo_rows) % Dst::row_count;
    return (row - (target_ == Target::src_a ? halo_rows : 0) + row_offset_) % Src::row_count;
}

void Output::write_row(std::uint32_t row, const Datums& datums, std::uint32_t columns) {
    if (is_dst()) return write_dst(row_in_target(row), datums, columns);
    if (target_ == Target::src_a && row < halo_rows) return;
    if (has_window_ && row >= halo_rows + 16) undefined("a write beyond SrcA's window of sixteen rows");
    const std::uint32_t to = row_in_target(row);
    if (columns == whole_row && !transposes_) {
        bank_.rows[to] = datums;
        return;
    }
    for (std::uint32_t column = 0; column < column_count; ++column) {
        if ((columns >> column & 1) == 0) continue;
        (transposes_ ? bank_.rows[to / 16 * 16 + column][to % 16] : bank_.rows[to][column]) = datums[column];
    }
}

void Output::write_dst(std::uint32_t row, const Datums& datums, std::uint32_t columns) {
    if (is_wide_) return dst_.write32(row, datums, columns);
    Dst::Row16 narrow;
    for (std::uint32_t column = 0; column < column_count; ++column)
        narrow[column] = static_cast<std::uint16_t>(datums[column]);
    dst_.write16(row, narrow, columns);
}

void Output::report(UnpackWork& work) const {
    const std::uint32_t lost = target_ == Target::src_a ? halo_rows * column_count : 0;
    const std::uint32_t first = std::max(start_, lost);
    work.target = target_;
    work.transposes = transposes_;
    work.first_row = row_in_target(first / column_count);
    work.datums_written = std::max(place_, first) - first;
}

}  // namespace stripesim::coprocessor::unpack
