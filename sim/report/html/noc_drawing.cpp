#include "sim/report/html/noc_drawing.hpp"

#include <algorithm>

#include "sim/observe/names.hpp"
#include "sim/report/html/style.hpp"

namespace stripesim {
namespace {

constexpr int tile_pitch = 35;
constexpr int tile_side = 22;
constexpr int plan_margin = 38;
constexpr int heading_height = 22;
constexpr int caption_height = 18;

/// NoC 0 runs towards larger coordinates, and NoC 1 towards smaller ones.
int direction_of(int noc) { return noc == 0 ? 1 : -1; }

const char* tile_style(char kind, bool active) {
    if (kind == 'T') return active ? "active" : "tensix";
    return kind == 'D' ? "dram" : "fused";
}

}  // namespace

int NocDrawing::across(int noc, int x) const {
    const auto position = static_cast<int>(std::ranges::find(nocs_, noc) - nocs_.begin());
    return plan_margin + position * (chip_.width() * tile_pitch + plan_margin) + x * tile_pitch;
}

int NocDrawing::down(int y) { return heading_height + plan_margin + y * tile_pitch; }

Link NocDrawing::link_from(int noc, NocCoord tile, Axis axis) const {
    const auto next = [noc](int place, int size) { return (place + size + direction_of(noc)) % size; };
    if (axis == Axis::x) return {tile, {next(tile.x, chip_.width()), tile.y}};
    return {tile, {tile.x, next(tile.y, chip_.height())}};
}

Html NocDrawing::link_path(int noc, const Link& link) const {
    const bool along_x = link.from.y == link.to.y;
    const int direction = direction_of(noc);
    const auto stroke = [&](NocCoord tile, int start, int end) {
        return html("M{} {}{}{}", across(noc, tile.x) + (along_x ? direction * start : 0),
                    down(tile.y) + (along_x ? 0 : direction * start), along_x ? "h" : "v",
                    direction * (end - start));
    };
    const int step = along_x ? link.to.x - link.from.x : link.to.y - link.from.y;
    if (step == direction) return stroke(link.from, 0, tile_pitch);
    constexpr int stub = tile_side / 2 + 8;
    return stroke(link.from, 0, stub) + stroke(link.to, -stub, 0);
}

Html NocDrawing::tile_box(int noc, NocCoord tile, const char* style, int growth) const {
    const int side = tile_side + growth;
    return html("<rect class='{0}' x='{1}' y='{2}' width='{3}' height='{3}' rx='3'/>", style,
                across(noc, tile.x) - side / 2, down(tile.y) - side / 2, side);
}

Html NocDrawing::caption(int line, const std::string& text) const {
    return html("<text x='4' y='{}'>{}</text>", down(chip_.height()) + 4 + line * caption_height, text);
}

Html NocDrawing::frame(int noc) const {
    const int left = across(noc, 0) - plan_margin + 4;
    Html svg = html("<text x='{}' y='14' font-size='14' font-weight='600' fill='#1c2430'>NoC {}: {}</text>",
                    left, noc, noc == 0 ? "right, then down" : "up, then left");
    for (int x = 0; x < chip_.width(); ++x) {
        svg += html("<text class='middle' x='{}' y='{}'>{}</text>", across(noc, x), down(0) - 24, x);
    }
    for (int y = 0; y < chip_.height(); ++y) {
        svg += html("<text class='end' x='{}' y='{}'>{}</text>", left + 12, down(y) + 4, y);
    }
    return svg;
}

Html NocDrawing::links(int noc, const std::vector<int>& link_percent) const {
    Html idle;
    Html loaded;
    for (int tile = 0; tile < chip_.width() * chip_.height(); ++tile) {
        for (const Axis axis : {Axis::x, Axis::y}) {
            const Link link = link_from(noc, {tile % chip_.width(), tile / chip_.width()}, axis);
            const int load = link_percent.at(chip_.link_index(noc, link.from, axis));
            if (load == 0) {
                idle += link_path(noc, link);
                continue;
            }
            loaded +=
                html("<path d='{}' stroke='{}' stroke-width='{:.1f}'><title>{}→{}: {}% busy</title></path>\n",
                     link_path(noc, link), load_colour(load / 100.0), 2.5 + load / 11.0, name_of(link.from),
                     name_of(link.to), load);
        }
    }
    return html("<g class='links'><path class='grid' d='{}'/>\n{}</g>", idle, loaded);
}

Html NocDrawing::tiles(int noc, const TileLabels& labels) const {
    Html svg;
    for (int y = 0; y < chip_.height(); ++y) {
        for (int x = 0; x < chip_.width(); ++x) {
            const char kind = chip_.tiles.at(static_cast<std::size_t>(y)).at(static_cast<std::size_t>(x));
            const bool active = labels.active.contains({x, y});
            svg += kind == '.'
                       ? html("<circle class='router' cx='{}' cy='{}' r='3'/>", across(noc, x), down(y))
                       : tile_box(noc, {x, y}, tile_style(kind, active),
                                  active || kind == 'D' ? 0 : -tile_side / 2 - 1);
            if (const auto name = labels.names.find({x, y}); name != labels.names.end()) {
                svg += html("<text x='{}' y='{}'>{}</text>", across(noc, x), down(y) + 3, name->second);
            }
        }
    }
    return html("<g class='tiles'>{}</g>\n", svg);
}

Html NocDrawing::svg(const std::vector<int>& link_percent, const TileLabels& labels, const Html& overlay,
                     int captions) const {
    if (chip_.tiles.empty()) return {};
    Html plans;
    for (const int noc : nocs_) plans += frame(noc) + links(noc, link_percent) + tiles(noc, labels);
    const int width = across(nocs_.back(), chip_.width()) - 10;
    return html("<svg class='floor-plan' style='max-width:{0}px' viewBox='0 0 {0} {1}'>{2}{3}</svg>\n", width,
                down(chip_.height()) - 10 + captions * caption_height, plans, overlay);
}

}  // namespace stripesim
