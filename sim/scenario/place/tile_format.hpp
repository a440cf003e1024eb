#pragma once

#include "sim/scenario/place/program.hpp"
#include "sim/support/document/field.hpp"

namespace stripesim {

/// Reads `data_format` and `tile`, and works out the faces and bytes of a tile.
void read_tile_format(const Field& table, CircularBuffer& cb);

}  // namespace stripesim
