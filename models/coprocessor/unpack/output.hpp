#pragma once

#include <cstdint>

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/conversion.hpp"
#include "models/coprocessor/unpack/settings.hpp"
#include "models/coprocessor/unpack/work.hpp"

namespace stripesim::coprocessor::unpack {

/// The walk of one UNPACR through SrcA, SrcB or Dst.
class Output {
public:
    Output(State& state, const Settings& settings);

    bool is_dst() const { return target_ == UnpackWork::Target::dst; }
    bool transposes() const { return transposes_; }

    /// The first `count` of them.
    void write(const Datums& datums, std::uint32_t count);
    /// Says what has been written.
    void report(UnpackWork& work) const;

private:
    void write_one(std::uint32_t place, std::uint32_t datum);
    /// `row` is as addressed, and bit n of `columns` lets column n be written.
    void write_row(std::uint32_t row, const Datums& datums, std::uint32_t columns);
    void write_dst(std::uint32_t row, const Datums& datums, std::uint32_t columns);
    std::uint32_t row_in_target(std::uint32_t row) const;

    Dst& dst_;
    Src::Bank& bank_;
    UnpackWork::Target target_;
    bool is_wide_;
    bool transposes_;
    /// SrcA is reached through a window of sixteen rows, unless the thread asks for all of it.
    bool has_window_;
    std::uint32_t row_offset_;
    std::uint32_t column_shift_;
    std::uint32_t places_per_datum_;
    bool skips_between_;
    /// These count datums.
    std::uint32_t start_;
    std::uint32_t place_;
};

}  // namespace stripesim::coprocessor::unpack
