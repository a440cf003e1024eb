#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "models/gpu/swizzle.hpp"

namespace stripesim::gpu {

enum class Memory { global, shared };
enum class Access { load, store, ldmatrix };

/// In place of the address of a lane that sits an instruction out.
inline constexpr std::uint64_t idle_lane = std::numeric_limits<std::uint64_t>::max();

/// What a wavefront does at once: each lane reads or writes `bytes` at its own address.
struct Instruction {
    Access access = Access::load;
    int bytes = 4;
    std::span<const std::uint64_t> addresses;
};

/// Where an array's bytes are put: unused bytes after each row, and then a swizzle.
struct Layout {
    std::uint64_t row_bytes = 1;
    std::uint64_t padding = 0;
    Swizzle swizzle = {};

    std::uint64_t operator()(std::uint64_t address) const {
        return address == idle_lane ? idle_lane : swizzle(address + address / row_bytes * padding);
    }
};

/// One access of a kernel, as each of its steps makes it.
struct Stream {
    Memory memory = Memory::global;
    Access access = Access::load;
    int bytes = 4;
    /// More than a wavefront has are split over several.
    std::size_t lanes = 1;
    /// Step by step and lane by lane, before the layout.
    std::vector<std::uint64_t> addresses;
    Layout layout = {};

    std::size_t steps() const { return addresses.size() / lanes; }
    /// With the layout applied.
    std::vector<std::uint64_t> addresses_of(std::size_t step) const;
};

/// The start of each aligned run of `request_bytes` that the lanes touch, once each, from the lowest.
std::vector<std::uint64_t> coalesce(const Instruction& instruction, std::uint64_t request_bytes);

/// The bytes that the lanes touch, counting once those that they share.
std::uint64_t different_bytes(const Instruction& instruction);

}  // namespace stripesim::gpu
