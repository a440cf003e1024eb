#include "models/gpu/swizzle.hpp"

#include <cstdlib>

#include "models/gpu/gpu_spec.hpp"

namespace stripesim::gpu {

bool Swizzle::valid() const {
    return bits >= 0 && base >= 0 && std::abs(shift) >= bits && bits + base + std::abs(shift) <= address_bits;
}

}  // namespace stripesim::gpu
