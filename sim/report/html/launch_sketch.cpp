#include "sim/report/html/launch_sketch.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/analysis/time_split.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/lane.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr int sketch_pitch = 10;
constexpr int sketch_tile_side = 5;
/// In tiles, between the two NoCs.
constexpr int sketch_gap = 3;
/// Links of about the same load are one stroke. A link that is less busy than the first bound is not drawn.
constexpr std::array load_bounds{0.005, 0.125, 0.375, 0.625, 0.875, 1.0};
constexpr std::array load_levels{0.05, 0.25, 0.5, 0.75, 1.0};

constexpr int sketch_cells = 220;
constexpr int sketch_lane_left = 50;
constexpr int sketch_lane_pitch = 32;

using TileSet = std::set<NocCoord>;

NocCoord on_sketch(int noc, NocCoord tile, int width) {
    return {tile.x + noc * (width + sketch_gap), tile.y};
}

/// A stroke for each unbroken run of these tiles along an axis: from `before` units ahead of the first one's
/// centre, and a pitch for each.
Html run_strokes(const TileSet& tiles, Axis axis, int before) {
    const bool along_x = axis == Axis::x;
    const auto moved = [&](NocCoord tile, int steps) {
        return along_x ? NocCoord{tile.x + steps, tile.y} : NocCoord{tile.x, tile.y + steps};
    };
    Html path;
    for (const NocCoord tile : tiles) {
        if (tiles.contains(moved(tile, -1))) continue;
        int length = 1;
        while (tiles.contains(moved(tile, length))) ++length;
        path +=
            html("M{} {}{}{}", tile.x * sketch_pitch - (along_x ? before : 0),
                 tile.y * sketch_pitch - (along_x ? 0 : before), along_x ? "h" : "v", length * sketch_pitch);
    }
    return path;
}

/// The style sheet's dashes cut each run into squares.
Html tile_squares(const TileSet& tiles, int width, const char* style) {
    TileSet both;
    for (int noc = 0; noc < noc_count; ++noc) {
        for (const NocCoord tile : tiles) both.insert(on_sketch(noc, tile, width));
    }
    return html("<path class='squares {}' d='{}'/>", style, run_strokes(both, Axis::y, sketch_tile_side / 2));
}

Html loaded_links(const Launch& launch) {
    std::array<std::map<Axis, TileSet>, load_levels.size()> levels;
    for (const auto& [noc, link, flits, responses] : launch.loads.links) {
        const double load = load_of(launch, static_cast<double>(flits));
        const auto level = std::ranges::lower_bound(load_bounds, load) - load_bounds.begin() - 1;
        if (level < 0) continue;
        const Axis axis = link.from.y == link.to.y ? Axis::x : Axis::y;
        NocCoord start = on_sketch(noc, link.from, launch.map.plan().width());
        // NoC 1 runs towards smaller coordinates.
        (axis == Axis::x ? start.x : start.y) -= noc;
        levels.at(static_cast<std::size_t>(level))[axis].insert(start);
    }
    Html svg;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        Html path;
        for (const auto& [axis, starts] : levels[level]) path += run_strokes(starts, axis, 0);
        if (path.empty()) continue;
        svg += html("<path stroke='{}' stroke-width='{:g}' d='{}'/>", load_colour(load_levels[level]),
                    1 + 0.75 * static_cast<double>(level), path);
    }
    return svg;
}

Html noc_sketch(const Launch& launch) {
    const FloorPlan& plan = launch.map.plan();
    TileSet cores;
    for (const RiscResult& risc : launch.riscs) cores.insert(risc.tile);
    Html rings;
    for (int noc = 0; noc < noc_count; ++noc) {
        if (launch.bottleneck.noc.value_or(noc) != noc) continue;
        for (const NocCoord tile : launch.bottleneck.tiles) {
            const NocCoord place = on_sketch(noc, tile, plan.width());
            rings += html("M{} {}h9v9h-9z", place.x * sketch_pitch - 4.5, place.y * sketch_pitch - 4);
        }
    }
    std::string caption = "No link is in use.";
    const auto busiest = std::ranges::max_element(launch.loads.links, {}, &LinkLoad::flits);
    if (busiest != launch.loads.links.end() && busiest->flits > 0) {
        caption = fmt::format("{} read, {} written. The busiest link is {}→{} on NoC {}, at {}.",
                              describe_bytes(launch.traffic.bytes_read),
                              describe_bytes(launch.traffic.bytes_written), name_of(busiest->link.from),
                              name_of(busiest->link.to), busiest->noc,
                              percent(load_of(launch, static_cast<double>(busiest->flits))));
    }
    return html(
        "<figure><svg class='noc-map' viewBox='-20 -26 {} {}'>{}<use href='#tiles'/>{}<path class='ring' "
        "d='{}'/></svg>{}</figure>",
        (2 * plan.width() + sketch_gap) * sketch_pitch + 22, plan.height() * sketch_pitch + 28,
        loaded_links(launch), tile_squares(cores, plan.width(), "busy"), rings, caption);
}

/// The bottleneck's core, or else the last to end of those that use the most RISCs.
NocCoord core_to_draw(const Launch& launch) {
    std::map<NocCoord, std::pair<int, Cycle>> cores;
    for (const RiscResult& risc : launch.riscs) {
        auto& [riscs, end] = cores[risc.tile];
        ++riscs;
        end = std::max(end, risc.end);
    }
    const std::vector<NocCoord>& limit = launch.bottleneck.tiles;
    if (limit.size() == 1 && cores.contains(limit.front())) return limit.front();
    return std::ranges::max_element(cores, {}, [](const auto& core) { return core.second; })->first;
}

std::string main_activity(const RiscResult& risc) {
    const TimeSplit split(risc);
    const Activity most = std::ranges::max(all_activities, {}, [&](Activity each) { return split[each]; });
    return fmt::format("{} {}{}{}", percent(split.share(split[most])), describe_activity(most),
                       risc.source.empty() ? "" : ": ", short_place({risc.source}));
}

Html timeline_sketch(const Launch& launch) {
    if (launch.riscs.empty() || launch.cycles() <= 0) return {};
    constexpr std::array<const char*, processor_count> names{"BRISC", "NCRISC", "TRISC0", "TRISC1", "TRISC2"};
    const NocCoord tile = core_to_draw(launch);
    Html labels;
    Html lanes;
    for (int lane = 0; lane < processor_count; ++lane) {
        const auto processor = static_cast<Processor>(lane);
        const auto risc = std::ranges::find_if(launch.riscs, [&](const RiscResult& each) {
            return each.tile == tile && each.processor == processor;
        });
        const bool runs = risc != launch.riscs.end();
        const int y = 22 + lane * sketch_lane_pitch;
        labels += html("<text y='{}'>{}</text><text x='{}' y='{}'>{}</text>", y + 4,
                       names.at(static_cast<std::size_t>(lane)), sketch_lane_left, runs ? y - 10 : y + 4,
                       runs ? main_activity(*risc) : "no kernel");
        if (runs) lanes += lane_svg(*risc, launch.span, sketch_cells, sketch_lane_left, y);
    }
    return html(
        "<figure><svg class='five-riscs' viewBox='0 0 {} {}'>{}<g class='lanes' "
        "stroke-width='12'>{}</g></svg>"
        "The RISCs of {}, over the launch's {}.</figure>",
        sketch_lane_left + 2 * sketch_cells, processor_count * sketch_lane_pitch, labels, lanes,
        launch.map.tile_name(tile), counted(launch.cycles(), "cycle"));
}

/// Every use of the tiles copies their elements, so all the numbers on the axes are one text.
Html axis_numbers(const ChipSummary& chip) {
    std::string digits;
    std::string across;
    std::string down;
    const auto add = [&](int number, int x, int y) {
        const std::string text = std::to_string(number);
        x -= 3 * static_cast<int>(text.size()) / 2;
        for (const char digit : text) {
            digits += digit;
            across += fmt::format("{} ", std::exchange(x, x + 3));
            down += fmt::format("{} ", y);
        }
    };
    for (int y = 0; y < chip.height(); ++y) add(y, -14, y * sketch_pitch + 2);
    for (int noc = 0; noc < noc_count; ++noc) {
        for (int x = 0; x < chip.width(); ++x)
            add(x, on_sketch(noc, {x, 0}, chip.width()).x * sketch_pitch, -12);
    }
    return html("<text font-size='5' x='{}' y='{}'>{}</text>", across, down, digits);
}

}  // namespace

Html launch_sketch(const Launch& launch) {
    return html("<div class='panels'>{}{}</div>", noc_sketch(launch), timeline_sketch(launch));
}

Html sketch_legend(const ChipSummary& chip) {
    std::map<char, TileSet> kinds;
    for (int y = 0; y < chip.height(); ++y) {
        for (int x = 0; x < chip.width(); ++x)
            kinds[chip.tiles[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)]].insert({x, y});
    }
    std::vector<LegendEntry> activities;
    activities.reserve(all_activities.size());
    for (const Activity activity : all_activities)
        activities.push_back({describe_activity(activity), activity_colour(activity)});
    return html(
        "<div class='key'>{}{}<svg class='shared'><defs><g id='tiles'>{}{}{}<text font-size='7' y='-20'>NoC "
        "0: "
        "right, then down</text><text font-size='7' x='{}' y='-20'>NoC 1: up, then "
        "left</text></g></defs></svg></div>",
        load_legend({{"a core at work", "#5b9fd3"}, {"DRAM", "#27415f"}, {"the bottleneck", "#c000c8"}}),
        legend_html(activities), tile_squares(kinds['T'], chip.width(), "idle"),
        tile_squares(kinds['D'], chip.width(), "banks"), axis_numbers(chip),
        (chip.width() + sketch_gap) * sketch_pitch);
}

}  // namespace stripesim
