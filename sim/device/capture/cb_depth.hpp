#pragma once

#include <map>

#include "sim/device/capture/captured_launch.hpp"

/// Firmware sets up a launch's CBs from a table that the host wrote, so their depth can be changed without a
/// compiler. Kernels that count on a CB's size or place then go wrong, which their output shows.
namespace stripesim {

/// By index, the largest `total_size` of each CB that has memory of its own, and does not lie over a tensor.
std::map<int, std::uint32_t> movable_cbs(const CapturedLaunch& launch);

/// Multiplies those CBs' sizes by their factors, and moves the ones above them out of the way. CBs that share
/// memory still do. Throws `InputError` if they do not fit.
void deepen_cbs(CapturedLaunch& launch, const std::map<int, std::uint32_t>& factors, std::uint32_t l1_bytes);

}  // namespace stripesim
