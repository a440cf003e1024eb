#pragma once

#include <vector>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Shows a stretch of a launch as a launch with that window. Each part's busy cycles are shared out over time
/// as the transfers through it were.
class Slicer {
public:
    /// The launch must outlive it.
    explicit Slicer(const Launch& launch);

    /// It holds until the next call.
    const Launch& view(CycleSpan window);

private:
    enum class Gauge : std::uint8_t { x_link, y_link, sent, received, endpoint, intake, group, count };

    std::size_t gauge(Gauge kind, int noc, std::size_t place) const;
    std::size_t gauge(Gauge kind, int noc, NocCoord tile) const;
    std::size_t gauge(int noc, const Link& link) const;
    std::vector<std::size_t> gauges_on_way(const Flow& flow) const;
    void add_flow(std::size_t index, const Flow& flow, std::vector<double>& readings) const;
    void slice_flows(CycleSpan window);
    void slice_loads();
    void slice_riscs(CycleSpan window);

    const Launch& launch_;
    Launch view_;
    /// By flow, the gauges that count its bytes.
    std::vector<std::vector<std::size_t>> ways_;
    /// What each gauge reads over the launch, and over the window.
    std::vector<double> whole_;
    std::vector<double> part_;
};

}  // namespace stripesim
