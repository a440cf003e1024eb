#include "sim/report/html/style.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace stripesim {

Html style_sheet() {
    return {R"(
body { font: 14px/1.45 system-ui, sans-serif; color: #1c2430; background: #f4f5f7;
       max-width: 1280px; margin: 0 auto; padding: 20px; overflow-wrap: anywhere }
h1 { font-size: 24px; margin: 0 0 2px }
h2 { font-size: 17px; margin: 0 }
h3 { font-size: 13px; margin: 8px 0 4px }
p { margin: 2px 0 }
.note, .cards span { color: #5b6675; font-size: 13px }
section, .cards div, .callout { background: #fff; border: 1px solid #dde1e7; border-radius: 8px; padding: 12px 16px }
section, .callout, .cards, nav { margin: 12px 0 }
section > .note { margin-bottom: 8px }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; padding: 0 4px }
a { color: #0b62a8; text-decoration: none }
.cards { display: flex; flex-wrap: wrap; gap: 12px }
.cards div { flex: 1 1 150px; display: flex; flex-direction: column }
.cards b { font-size: 22px }
.callout { border-left: 5px solid #c2361b; font-size: 15px }
.callout b { color: #c2361b }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)); gap: 8px 28px }
.narrow .panels { grid-template-columns: repeat(auto-fill, minmax(min(360px, 100%), 1fr)) }
.panels > div { min-width: 0 }
.scrolls { overflow-x: auto; margin: 8px 0 }
table { border-collapse: collapse; font-size: 13px; overflow-wrap: normal }
th, td { padding: 3px 18px 3px 0; text-align: left; vertical-align: top; border-bottom: 1px solid #edeff3 }
th { color: #5b6675; border-color: #c9cfd8; white-space: nowrap }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.good { color: #14753f }
.bad { color: #c2361b; font-weight: 600 }
pre { white-space: pre-wrap; margin: 8px 0; padding: 8px 12px; background: #f7f8fa; border-left: 4px solid #c9cfd8 }
pre.error { border-color: #c2361b }
pre.warning { border-color: #e69f00 }
summary { cursor: pointer; color: #0b62a8; margin: 4px 0 }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; font-size: 12px; margin: 4px 0 }
.legend i { display: inline-block; width: 11px; height: 11px; border-radius: 2px; margin: 0 5px -1px 0 }
.bars { display: grid; grid-template-columns: fit-content(40%) 1fr auto; gap: 3px 10px; align-items: center; font-size: 12px }
.track { position: relative; height: 14px; background: #f1f3f6 }
.track i { position: absolute; height: 100% }
.track u { position: absolute; top: -2px; bottom: -2px; border-left: 2px solid #1c2430 }
.columns { display: flex; align-items: end; gap: 1px; height: 36px; background: #f1f3f6 }
.columns i { flex: 1 }
svg { display: block; width: 100%; height: auto; font-size: 11px; fill: #5b6675 }
svg.plot { max-width: 760px }
.middle { text-anchor: middle }
.end { text-anchor: end }
.grid { stroke: #e6e9ee; fill: none }
.guide { stroke: #5b6675; stroke-dasharray: 4 4; fill: none }
.tiles text { font-size: 9px; text-anchor: middle; fill: #1c2430; pointer-events: none }
.tiles .dram + text { fill: #fff }
.tensix { fill: #fff; stroke: #c9cfd8 }
.active { fill: #d9ecfa; stroke: #5b9fd3 }
.dram { fill: #27415f }
.fused { fill: #f1f3f6; stroke: #c9cfd8; stroke-dasharray: 2 2 }
.limit { fill: none; stroke-width: 2.5 }
.router { fill: #dde1e7 }
.links path, .chosen path, .lanes path { fill: none }
.core { cursor: pointer; outline: none; fill: transparent }
.chosen { display: none; pointer-events: none }
.chosen text { fill: #1c2430; font-size: 13px }
.core:hover > .chosen, .core:focus > .chosen { display: inline }
.core:hover > rect, .core:focus > rect { stroke: #1c2430; stroke-width: 2.5 }
svg:has(.core:hover) .core:not(:hover) > .chosen { display: none }
svg:has(.core:hover, .core:focus) .links { opacity: .2 }
.lanes g:hover { opacity: .6 }
.key { position: sticky; top: 0; z-index: 1; background: #fff; border-bottom: 1px solid #c9cfd8 }
svg.shared { height: 0 }
.op { content-visibility: auto; contain-intrinsic-size: auto 28px; border-bottom: 1px solid #edeff3 }
.op > summary, .op-headings { display: grid; grid-template-columns: 4.5em 6em 4em 5fr 5fr 3.5em 3fr 7em; gap: 12px;
                              font-size: 13px; color: #1c2430; margin: 0; padding: 4px 0 }
.op-headings { color: #5b6675; font-weight: 700 }
.op > summary:hover, .op[open] > summary { background: #eaf2fa }
.op > summary > :first-child { color: #0b62a8 }
.op > summary > :first-child::before { content: '▸ ' }
.op[open] > summary > :first-child::before { content: '▾ ' }
.op > div { padding: 4px 12px 12px; scroll-margin-top: 130px }
figure { margin: 8px 0 0; font-size: 12px; color: #5b6675 }
.noc-map path, .squares { fill: none }
.squares { stroke-width: 5; stroke-dasharray: 5 5 }
.idle { stroke: #dde1e7 }
.busy { stroke: #5b9fd3 }
.banks { stroke: #27415f }
.ring { stroke: #c000c8 }
)"};
}

std::string load_colour(double load) {
    constexpr std::array<std::array<double, 3>, 5> stops{
        {{190, 208, 226}, {250, 221, 110}, {248, 164, 60}, {226, 84, 36}, {140, 12, 40}}};
    const double place = std::clamp(load, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    std::string colour = "#";
    for (std::size_t part = 0; part < 3; ++part) {
        const double mixed =
            std::lerp(stops[below][part], stops[below + 1][part], place - static_cast<double>(below));
        colour += fmt::format("{:02x}", std::lround(mixed));
    }
    return colour;
}

const char* series_colour(std::size_t index) {
    // The palette of Okabe and Ito.
    constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000", "#f0e442"};
    return colours[index % colours.size()];
}

}  // namespace stripesim
