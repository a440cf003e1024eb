#include "models/coprocessor/unpack/input.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

namespace stripesim::coprocessor::unpack {
namespace {

struct TileShape {
    explicit TileShape(const Settings& settings)
        : x(settings(settings.context_has_shape() ? field::context_x_size(settings.context) : field::x_size)),
          y(settings(field::y_size)),
          z(std::max(settings(field::z_size), 1U)),
          w(std::max(settings(field::w_size), 1U)) {}

    std::uint64_t x, y, z, w;
};

/// The datums from `x` up to `end`, counted from the start of row `y`.
struct Stretch {
    std::uint32_t y, x, end;
};

/// A plane's blobs begin at multiples of sixteen datums. The Y counter names the first, and X the last.
Stretch stretch_of_blobs(const Settings& settings, const AdcChannel& from, const TileShape& shape) {
    const std::uint32_t starts =
        settings.context_has_shape()
            ? settings(field::context_blob_starts[settings.context / 2 % 2])
            : settings(field::blob_starts_high) << 16 | settings(field::blob_starts_low);
    const auto start = [&](std::uint32_t blob) { return (starts >> (blob % 8 * 4) & 15) * 16; };
    const std::uint32_t after = from.x.value % 8 + 1;
    const bool is_last = after == settings(field::blobs_per_plane);
    return {0, start(from.y.value), is_last ? static_cast<std::uint32_t>(shape.x & 0x1F0) : start(after)};
}

Stretch stretch_of(const State& state, const Settings& settings, const TileShape& shape, bool searches_rows) {
    const auto& [from, to] = state.adcs[settings.counter_set].unpackers[settings.unpacker];
    if (!searches_rows) return {from.y.value, from.x.value, to.x.value + 1};
    if (settings.has(field::blobs_per_plane)) return stretch_of_blobs(settings, from, shape);
    return {from.y.value, 0, to.x.value};
}

void refuse_unmodelled_input(const Settings& settings) {
    const auto plain =
        settings.uses_contexts ? field::context_is_uncompressed(settings.context) : field::is_uncompressed;
    if (!settings.has(plain)) unmodelled("a compressed tile");
    if (settings.has(field::metadata_x_end)) unmodelled("a tile with sparsity metadata");
    if (settings.has(field::has_second_fifo)) unmodelled("the FIFO limit of THCON's REG10");
}

/// LLK's untilize reads a tile too many, which may lie past the end of L1, and uses none of it. What L1's
/// address lines can name but it does not have is left out here, and comes as zeros.
std::span<const std::uint8_t> bytes_within_l1(const State& state, std::uint64_t address, std::uint64_t size) {
    const std::uint64_t end = state.l1.size();
    if (address + size <= end || address + size > std::bit_ceil(end)) return state.l1_bytes(address, size);
    return state.l1_bytes(std::min(address, end), end - std::min(address, end));
}

template <class Word>
void widen(Datums& datums, const std::uint8_t* bytes) {
    std::array<Word, column_count> words;
    std::memcpy(words.data(), bytes, sizeof words);
    for (std::uint32_t i = 0; i < column_count; ++i) datums[i] = words[i];
}

/// Each goes to the top of a byte, which makes a BFP8 of it.
template <std::uint32_t Bits>
void spread(Datums& datums, const std::uint8_t* bytes) {
    constexpr std::uint32_t per_byte = 8 / Bits;
    for (std::uint32_t i = 0; i < column_count / per_byte; ++i) {
        const std::uint32_t byte = bytes[i];
#pragma GCC unroll 4
        for (std::uint32_t j = 0; j < per_byte; ++j)
            datums[i * per_byte + j] = (byte >> (j * Bits) << (8 - Bits)) & 0xFF;
    }
}

void split(Datums& datums, const std::uint8_t* bytes, std::uint32_t bits) {
    switch (bits) {
        case 32: return widen<std::uint32_t>(datums, bytes);
        case 16: return widen<std::uint16_t>(datums, bytes);
        case 8: return widen<std::uint8_t>(datums, bytes);
        case 4: return spread<4>(datums, bytes);
        default: return spread<2>(datums, bytes);
    }
}

}  // namespace

Input::Input(const State& state, const Settings& settings, bool searches_rows)
    : state_(state),
      bits_(bits_of(settings.in_format())),
      fifo_limit_(std::uint64_t{settings(field::fifo_limit)} * 16),
      fifo_size_(std::uint64_t{settings(field::fifo_size)} * 16),
      is_block_float_(is_block_float(settings.in_format())),
      forces_exponent_(settings.has(field::forces_exponent)),
      forced_exponent_(settings(field::forced_exponent)) {
    refuse_unmodelled_input(settings);
    const TileShape shape(settings);
    const Stretch stretch = stretch_of(state, settings, shape, searches_rows);
    if (stretch.end < stretch.x) undefined("an X counter that starts beyond its end");
    remaining_ = stretch.end - stretch.x;
    const AdcChannel& own = state.adcs[settings.thread].unpackers[settings.unpacker][0];
    const std::uint64_t first =
        ((own.w.value * shape.z + own.z.value) * shape.y + stretch.y) * shape.x + stretch.x;

    // The base is that of a header, which tt-metal's tiles do not have: it gives one line less.
    base_ = 16 * (settings(field::tile_base(settings.context)) + 1 + settings(field::digest_size));
    std::uint64_t datums = base_ + 16 * settings(field::tile_offset(settings.context));
    if (is_block_float_ && !forces_exponent_) {
        exponent_ = wrapped(datums * 16 + first, 16, exponent_trail_);
        if (bits_ == 8 || !settings.has(field::has_no_exponents))
            datums += (shape.x * shape.y * shape.z * shape.w + 255) / 256 * 16;
    }
    line_ = wrapped(datums * 8 + first * bits_, 8, datum_trail_);
    line_size_ = bits_ * (state.is_blackhole() && bits_ > 8 ? 32 : 16);
    line_stride_ = settings.has(field::tilizes) ? settings(field::tilize_stride) * 128 : line_size_;
}

void Input::read(Datums& datums, std::uint32_t count) {
    if (taken_of_line_ == line_size_) {
        line_ = wrapped(line_ + line_stride_, 8, datum_trail_);
        taken_of_line_ = 0;
    }
    if (taken_of_line_ == 0) {
        const std::uint32_t bits = std::min(line_size_, remaining_ * bits_);
        datum_trail_.add(line_ / 8, (line_ % 8 + bits + 7) / 8);
    }
    read_bits(datums, count);
    if (is_block_float_) add_exponents(datums, count);
    taken_of_line_ += column_count * bits_;
    remaining_ -= count;
}

void Input::read_bits(Datums& datums, std::uint32_t count) {
    const std::uint64_t place = line_ + taken_of_line_;
    const std::uint32_t skipped = place % 8;
    const std::uint32_t bits = count * bits_;
    const auto bytes = bytes_within_l1(state_, place / 8, (skipped + bits + 7) / 8);
    if (skipped == 0 && count == column_count && bytes.size() * 8 == bits)
        return split(datums, bytes.data(), bits_);

    std::array<std::uint8_t, sizeof(Datums)> aligned{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::uint32_t above = i + 1 < bytes.size() ? bytes[i + 1] : 0;
        aligned[i] = static_cast<std::uint8_t>((above << 8 | bytes[i]) >> skipped);
    }
    split(datums, aligned.data(), bits_);
    std::fill(datums.begin() + count, datums.end(), 0);
}

/// That of the next `count` datums, which must share it.
std::uint32_t Input::next_exponent(std::uint32_t count) {
    if (forces_exponent_) return forced_exponent_;
    const auto byte = bytes_within_l1(state_, exponent_ / 16, 1);
    const std::uint32_t exponent = byte.empty() ? 0 : byte[0];
    exponent_trail_.add(exponent_ / 16, 1);
    exponent_ += count;
    if (exponent_ % 256 == 0) exponent_ = wrapped(exponent_, 16, exponent_trail_);
    return exponent;
}

void Input::add_exponents(Datums& datums, std::uint32_t count) {
    const std::uint32_t of_first = std::min(count, column_count - static_cast<std::uint32_t>(exponent_ % 16));
    const std::uint32_t first = next_exponent(of_first) << 8;
    const std::uint32_t second = of_first < count ? next_exponent(count - of_first) << 8 : 0;
    for (std::uint32_t i = 0; i < column_count; ++i) datums[i] |= i < of_first ? first : second;
}

std::uint64_t Input::wrapped(std::uint64_t place, std::uint32_t places_per_byte, Trail& trail) const {
    if (fifo_size_ == 0 || place <= fifo_limit_ * places_per_byte) return place;
    if (place < fifo_size_ * places_per_byte) undefined("a FIFO that begins below L1");
    trail.wrap();
    return place - fifo_size_ * places_per_byte;
}

void Input::report(UnpackWork& work) const {
    work.base = base_;
    work.datum_reads = datum_trail_.reads;
    work.exponent_reads = exponent_trail_.reads;
}

void Input::Trail::add(std::uint64_t address, std::uint64_t bytes) {
    if (lap == reads.size()) unmodelled("a read that wraps around its FIFO twice");
    const auto start = static_cast<std::uint32_t>(address);
    const auto size = static_cast<std::uint32_t>(bytes);
    UnpackWork::Runs& runs = reads[lap];
    if (runs.count == 0) {
        runs = {start, size, 1, 0};
    } else if (runs.count == 1 && start <= runs.address + runs.bytes) {
        runs.bytes = std::max(runs.bytes, start + size - runs.address);
    } else {
        if (runs.count == 1) runs.stride = start - runs.address;
        ++runs.count;
    }
}

void Input::Trail::wrap() {
    if (lap < reads.size() && reads[lap].count != 0) ++lap;
}

}  // namespace stripesim::coprocessor::unpack
