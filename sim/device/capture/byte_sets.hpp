#pragma once

#include <boost/icl/interval_set.hpp>
#include <boost/icl/right_open_interval.hpp>
#include <functional>
#include <map>

#include "sim/device/capture/captured_launch.hpp"

namespace stripesim {

using ByteRange = boost::icl::right_open_interval<std::uint64_t>;
using ByteSet = boost::icl::interval_set<std::uint64_t, std::less, ByteRange>;
/// A DRAM group goes by its first endpoint.
using ByteSets = std::map<NocCoord, ByteSet>;

inline ByteRange byte_range(std::uint64_t address, std::uint64_t size) { return {address, address + size}; }

/// Empties the sets into an image for each buffer that has any of the bytes, and then one for the rest. An
/// interleaved buffer in DRAM comes page by page, and any other tile by tile. So a tensor gives the same
/// image to the launch that writes it and to each that reads it. `fill` gives each extent its bytes.
std::vector<MemoryImage> images_by_buffer(ByteSets& bytes, const std::vector<Allocation>& buffers,
                                          const FloorPlan& plan, const std::function<void(Extent&)>& fill);

}  // namespace stripesim
