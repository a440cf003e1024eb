#pragma once

#include "sim/observe/checker/context.hpp"

namespace stripesim {

/// Checks that each access stays inside what it is meant for, and is aligned.
class MemoryRules {
public:
    explicit MemoryRules(CheckContext& context) : context_(context) {}

    /// `origin` is that of the pointer that the use went through.
    void check_bounds(Space space, const Use& use, Origin origin);
    void check_touch(const LaunchedRisc& risc, const LineAccess& access);
    void check_argument(const Site& site, std::uint32_t index, bool common);
    void check_alignment(const Site& site, const Transfer& transfer);
    void misaligned(const Site& site, const Access& access, bool store);

private:
    void check_region(Space space, const Use& use, const Region& region);
    void check_pages(Space space, const Use& use, const Region& region);
    void check_reserved(const Use& use);

    CheckContext& context_;
};

}  // namespace stripesim
