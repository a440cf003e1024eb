#pragma once

#include <map>
#include <set>

#include "sim/report/html/markup.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

/// What a floor plan says of its tiles, beyond their kinds.
struct TileLabels {
    std::map<NocCoord, std::string> names;
    /// The cores that run a kernel.
    std::set<NocCoord> active;
};

/// Draws a chip's floor plan once for each of these NoCs, side by side, in NoC 0 coordinates.
class NocDrawing {
public:
    explicit NocDrawing(const ChipSummary& chip, std::vector<int> nocs = {0, 1})
        : chip_(chip), nocs_(std::move(nocs)) {}

    /// The floor plans with the load on every link, then `overlay`, and room below for so many captions.
    Html svg(const std::vector<int>& link_percent, const TileLabels& labels = {}, const Html& overlay = {},
             int captions = 0) const;

    /// The `d` of an SVG path. A link that wraps around leaves at one edge and comes in at the other.
    Html link_path(int noc, const Link& link) const;
    Html tile_box(int noc, NocCoord tile, const char* style = "", int growth = 0) const;
    Html caption(int line, const std::string& text) const;

private:
    int across(int noc, int x) const;
    static int down(int y);
    Link link_from(int noc, NocCoord tile, Axis axis) const;
    Html frame(int noc) const;
    Html links(int noc, const std::vector<int>& link_percent) const;
    Html tiles(int noc, const TileLabels& labels) const;

    const ChipSummary& chip_;
    std::vector<int> nocs_;
};

}  // namespace stripesim
