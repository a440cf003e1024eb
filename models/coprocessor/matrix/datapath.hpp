#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "models/coprocessor/matrix/step.hpp"

namespace stripesim::coprocessor::matrix {

inline constexpr std::size_t block_rows = 8;
inline constexpr std::size_t block_size = block_rows * column_count;

/// Rows one after another, with each datum as Src holds it, or as `Step::read_dst` gives it.
using Block = std::array<std::uint32_t, block_size>;
using Face = std::array<std::uint32_t, 2 * block_size>;

struct Controls {
    Precision precision;
    std::uint32_t phase = 0;
    /// Only SrcB's are ever kept.
    bool keeps_denormals = false;
    bool is_wormhole = false;
};

/// Each adds its result to `dst`, bit for bit as tt-isa-documentation's MatrixUnitArithmetic.md has it.
/// The first works on `rows` rows of `b` and `dst`.
void add_float_matrix_product(const Controls& controls, const Face& a, const Block& b, std::size_t rows,
                              Block& dst);
void add_float_products(const Controls& controls, const Block& a, const Block& b, Block& dst);
void add_float_sums(const Controls& controls, const Block& a, const Block& b, Block& dst);

/// The same for integers, which are exact until they saturate.
void add_integer_matrix_product(const Controls& controls, const Face& a, const Block& b, std::size_t rows,
                                Block& dst);
void add_integer_products(const Controls& controls, const Block& a, const Block& b, Block& dst);
void add_integer_sums(const Controls& controls, const Block& a, const Block& b, Block& dst);

}  // namespace stripesim::coprocessor::matrix
