#pragma once

#include <bit>
#include <cstddef>

namespace stripesim {

/// Calls `visit(index)` for each set bit, from the lowest.
template <class Mask, class Visit>
inline void for_each_bit(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(static_cast<std::size_t>(std::countr_zero(mask)));
}

}  // namespace stripesim
