#include "models/gpu/swizzle.hpp"

#include <cstdlib>

#include "models/gpu/gpu_spec.hpp"

namespace stripesim::gpu {

bool Swizzle::valid() const {
    return bits >= 0 && base >= 0 && std::abs(shift) >= bits && bits + base + std::abs(shift) <= address_bits;
}

std::uint64_t Swizzle::period() const { return std::uint64_t{1} << (bits + base + std::abs(shift)); }

}  // namespace stripesim::gpu
