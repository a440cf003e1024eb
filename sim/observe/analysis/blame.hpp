#pragma once

#include <array>
#include <map>

#include "sim/observe/analysis/compute_pace.hpp"
#include "sim/observe/analysis/pace_setter.hpp"
#include "sim/observe/analysis/resources.hpp"

namespace stripesim {

/// How much of some time is put down to each kind of limit.
struct BlameShares {
    std::array<double, static_cast<std::size_t>(BottleneckKind::compute) + 1> by_kind{};

    double& operator[](BottleneckKind kind) { return by_kind.at(static_cast<std::size_t>(kind)); }
    BlameShares& operator+=(const BlameShares& other);
    BottleneckKind greatest() const;
};

/// What holds up one stretch of a launch.
struct Blame {
    PaceSetter pace;
    /// The busiest resource of each kind, and the prime suspect, which stands for its kind there.
    std::map<BottleneckKind, Resource> busiest = {};
    std::optional<Resource> resource = {};
    std::optional<ComputePace> compute = {};
    BlameShares shares = {};
};

/// `view` is `whole` or a `Slicer`'s view of it, and has a RISC. The result points into it. `usual` is the
/// prime suspect over the whole launch.
Blame find_blame(const Launch& view, const Launch& whole, const std::optional<Resource>& usual = {});

/// Each share is about twice what relieving that limit would save. `usual_load` is that of the whole launch's
/// suspect.
BlameShares share_out(const Blame& blame, const Launch& view, double usual_load);

/// The blame's limit of this kind in words; nothing if its suspects include none of that kind.
std::optional<Bottleneck> put_in_words(BottleneckKind kind, const Blame& blame, const Launch& view,
                                       const Launch& whole);

}  // namespace stripesim
