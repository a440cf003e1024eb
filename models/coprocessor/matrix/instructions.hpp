#pragma once

#include <cstdint>

#include "models/coprocessor/matrix/matrix_unit.hpp"
#include "models/coprocessor/matrix/step.hpp"

/// What each instruction does. After arithmetic and moves, `MatrixUnit` advances the counters and the banks.
namespace stripesim::coprocessor::matrix {

// arithmetic.cpp
MatrixWork multiply_matrices(const Step& step);
MatrixWork combine_elements(const Step& step);

// max_pool.cpp
MatrixWork pool_maxima(const Step& step);

// moves.cpp
MatrixWork move_src_a_to_dst(const Step& step);
MatrixWork move_src_b_to_dst(const Step& step);
MatrixWork move_dst_to_src(const Step& step, std::uint32_t src);
MatrixWork move_src_b_to_src_a(const Step& step);
MatrixWork shift_src_b(const Step& step);
void shift_src_a(const Step& step, std::uint32_t first_row);
void transpose_src_b(const Step& step);

// housekeeping.cpp
void zero_dst(const Step& step);
void zero_src(const Step& step);
void set_counters(const Step& step);
void increment_counters(const Step& step);
void give_back_banks(const Step& step);

}  // namespace stripesim::coprocessor::matrix
