#pragma once

#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/conversion.hpp"
#include "models/coprocessor/unpack/settings.hpp"
#include "models/coprocessor/unpack/work.hpp"

namespace stripesim::coprocessor::unpack {

/// The walk of one UNPACR through a tile in L1.
class Input {
public:
    Input(const State& state, const Settings& settings, bool searches_rows);

    std::uint32_t remaining() const { return remaining_; }
    bool starts_on_line() const { return line_ % 128 == 0; }

    /// The next `count` datums, and zeros after them. Only the last call may take fewer than sixteen.
    void read(Datums& datums, std::uint32_t count);
    /// Says what has been read.
    void report(UnpackWork& work) const;

private:
    /// The bytes that one stream has read so far.
    struct Trail {
        void add(std::uint64_t address, std::uint64_t bytes);
        void wrap();

        UnpackWork::Reads reads{};
        std::uint32_t lap = 0;
    };

    std::uint64_t wrapped(std::uint64_t place, std::uint32_t places_per_byte, Trail& trail) const;
    void read_bits(Datums& datums, std::uint32_t count);
    std::uint32_t next_exponent(std::uint32_t count);
    void add_exponents(Datums& datums, std::uint32_t count);

    const State& state_;
    std::uint32_t bits_;
    std::uint32_t base_ = 0;
    std::uint32_t remaining_ = 0;
    std::uint64_t fifo_limit_;
    std::uint64_t fifo_size_;

    /// A line is the datums that lie together before the next stride. These count bits.
    std::uint64_t line_ = 0;
    std::uint32_t line_size_ = 0;
    std::uint32_t line_stride_ = 0;
    std::uint32_t taken_of_line_ = 0;

    bool is_block_float_;
    bool forces_exponent_;
    std::uint32_t forced_exponent_;
    /// In sixteenths of a byte, so one for each datum.
    std::uint64_t exponent_ = 0;

    Trail datum_trail_;
    Trail exponent_trail_;
};

}  // namespace stripesim::coprocessor::unpack
