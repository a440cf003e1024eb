#include "models/coprocessor/pack/output.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "models/coprocessor/pack/late_conversion.hpp"

namespace stripesim::coprocessor::pack {
namespace {

using RowBytes = std::array<std::uint8_t, sizeof(Datums)>;

template <class Word>
void lay_out(const Datums& datums, RowBytes& bytes) {
    std::array<Word, column_count> words;
    for (std::uint32_t column = 0; column < column_count; ++column)
        words[column] = static_cast<Word>(datums[column]);
    std::memcpy(bytes.data(), words.data(), sizeof(words));
}

}  // namespace

void Stream::write_units(const State& state, std::span<const std::uint8_t> bytes,
                         PackWork::L1Range& written) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    store(state.l1_bytes(address_, size, store == overwrite), bytes);
    if (written.bytes == 0) written.address = address_;
    written.bytes += size;
    address_ += size;
}

void Stream::write(const State& state, std::span<const std::uint8_t> bytes, PackWork::L1Range& written) {
    if (waiting_count_ == 0 && bytes.size() % unit == 0) return write_units(state, bytes, written);
    for (const std::uint8_t byte : bytes) {
        waiting_[waiting_count_++] = byte;
        if (waiting_count_ == unit) flush(state, written);
    }
}

void Stream::flush(const State& state, PackWork::L1Range& written) {
    if (waiting_count_ == 0) return;
    std::fill(waiting_.begin() + waiting_count_, waiting_.end(), 0);
    waiting_count_ = 0;
    write_units(state, waiting_, written);
}

void Output::open(std::uint32_t exponent_address, std::uint32_t data_address) {
    is_open_ = true;
    exponents_.start_at(exponent_address);
    data_.start_at(data_address);
}

void Output::choose(DataFormat format, Store store) {
    if (block_count_ != 0 && format != format_) unmodelled("a change of format within a block of 16 datums");
    format_ = format;
    data_.store = store;
}

void Output::write(const State& state, const Datums& datums, std::uint32_t count, PackWork::Write& written) {
    datum_count_ += count;
    if (block_bits_of(format_) != 0) {
        if (block_count_ == 0 && count == column_count) return write_block(state, datums, written);
        for (const std::uint32_t datum : std::span(datums).first(count)) {
            block_[block_count_++] = datum;
            if (block_count_ == column_count) write_block(state, block_, written);
        }
        return;
    }
    const std::size_t size = bytes_of(format_);
    RowBytes bytes;
    switch (size) {
        case 1: lay_out<std::uint8_t>(datums, bytes); break;
        case 2: lay_out<std::uint16_t>(datums, bytes); break;
        default: lay_out<std::uint32_t>(datums, bytes);
    }
    data_.write(state, std::span(bytes).first(count * size), written.data);
}

void Output::write_block(const State& state, const Datums& datums, PackWork::Write& written) {
    block_count_ = 0;
    const std::uint32_t bits = block_bits_of(format_);
    const Block block = make_block(datums, bits);
    exponents_.write(state, {&block.exponent, 1}, written.exponents);
    data_.write(state, std::span(block.bytes).first(column_count * bits / 8), written.data);
}

void Output::close(const State& state, PackWork::Write& written) {
    if (block_count_ != 0) {
        std::fill(block_.begin() + block_count_, block_.end(), 0);
        write_block(state, block_, written);
    }
    data_.flush(state, written.data);
    exponents_.flush(state, written.exponents);
    is_open_ = false;
    datum_count_ = 0;
}

}  // namespace stripesim::coprocessor::pack
