#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/coprocessor/pack/accumulation.hpp"
#include "models/coprocessor/pack/datums.hpp"
#include "models/coprocessor/pack/work.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor::pack {

/// Bytes on their way to consecutive addresses. L1 takes them 16 at a time, so some may wait here.
class Stream {
public:
    static constexpr std::uint32_t unit = 16;

    /// In units.
    void start_at(std::uint32_t address) { address_ = (address & 0x1FFFF) * unit; }
    void write(const State& state, std::span<const std::uint8_t> bytes, PackWork::L1Range& written);
    /// Fills what waits with zeros, and writes it.
    void flush(const State& state, PackWork::L1Range& written);
    void carry(Archive& archive);

    Store store = overwrite;

private:
    void write_units(const State& state, std::span<const std::uint8_t> bytes, PackWork::L1Range& written);

    std::uint32_t address_ = 0;
    std::array<std::uint8_t, unit> waiting_{};
    std::uint32_t waiting_count_ = 0;
};

/// The end of a packer. A tile is open from the first PACR that packs some of it to one with Last or Flush.
class Output {
public:
    bool is_open() const { return is_open_; }
    /// Of the open tile.
    std::uint32_t datum_count() const { return datum_count_; }
    bool accumulates() const { return data_.store != overwrite; }

    void open(std::uint32_t exponent_address, std::uint32_t data_address);
    void choose(DataFormat format, Store store);
    /// The first `count` of these, which have had their late conversion.
    void write(const State& state, const Datums& datums, std::uint32_t count, PackWork::Write& written);
    void close(const State& state, PackWork::Write& written);

    void carry(Archive& archive);

private:
    void write_block(const State& state, const Datums& datums, PackWork::Write& written);

    bool is_open_ = false;
    std::uint32_t datum_count_ = 0;
    DataFormat format_ = DataFormat::fp32;
    Stream data_;
    Stream exponents_;
    Datums block_{};
    std::uint32_t block_count_ = 0;
};

}  // namespace stripesim::coprocessor::pack
