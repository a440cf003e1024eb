#pragma once

#include "sim/gpu/gpu_run.hpp"

namespace stripesim {

/// A layout for an array, and the settings that give it to each stream on that array.
struct Cure {
    gpu::Layout layout;
    Settings settings;
    /// Whether TMA can lay the array's rows out so.
    bool by_tma = false;
};

/// Streams in one memory whose addresses overlap, and that conflict. They must change their layout together.
struct ConflictedArray {
    std::vector<std::size_t> streams;
    /// The smallest padding and the simplest swizzle that do as well as any. The one to use comes first: the
    /// faster, then a swizzle that TMA has, since it takes no room, then padding. None if nothing helps.
    std::vector<Cure> cures;
};

/// The search sees only the first steps of a long stream, so run a cure before trusting it.
std::vector<ConflictedArray> find_cures(const GpuRun& run);

}  // namespace stripesim
