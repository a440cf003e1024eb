#include "sim/gpu/gpu_tables.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_drawn_tiles = 12;
constexpr std::size_t most_drawn_messages = 1024;

std::vector<Headline> gpu_cards(const GpuRun& run) {
    const gpu::ChannelMap& map = run.chip.spec.map;
    std::vector<Headline> cards{
        {"Bandwidth", fmt::format("{:.1f} GB/s", run.gbps()), "relative, not calibrated"},
        {"Time", describe_time(run.ns()), counted(run.cycles(), "cycle")}};
    if (run.uses_global_memory()) {
        cards.push_back(
            {"Channels used", fmt::format("{} of {}", run.counts.channels_used(), map.channels),
             map.banks > 1 ? fmt::format("{} of {} banks", run.counts.banks_used(), map.channels * map.banks)
                           : ""});
        cards.push_back({"Wasted", describe_bytes(run.wasted_bytes()), "moved, and not asked for"});
    }
    if (const gpu::Conflicts conflicts = run.counts.conflicts(); conflicts.phases > 0) {
        cards.push_back({"Conflict degree", std::to_string(conflicts.degree),
                         counted(static_cast<long long>(conflicts.wavefronts), "wavefront")});
    }
    if (!run.counts.tiles.empty()) {
        cards.push_back({"Messages", with_commas(static_cast<long long>(run.messages())),
                         counted(std::ssize(run.counts.tiles), "tile")});
    }
    return cards;
}

Html gpu_channel_bars(const GpuRun& run) {
    std::vector<Bar> bars;
    for (const gpu::ChannelLoad& channel : run.counts.timing.channels) {
        const double load = run.share(channel.busy_cycles);
        bars.push_back({fmt::format("Channel {}", bars.size()), load,
                        fmt::format("{}, {}", percent(load),
                                    counted(static_cast<long long>(channel.requests), "request")),
                        load_colour(load), 1});
    }
    return bar_chart(bars, 1);
}

/// A cell for each count, as dark as its share of the largest. `describe` gives the cell's tooltip.
template <class Describe>
Html count_grid(const std::vector<std::vector<std::uint64_t>>& rows, const Describe& describe) {
    std::uint64_t most = 0;
    for (const auto& row : rows) {
        for (const std::uint64_t count : row) most = std::max(most, count);
    }
    if (most == 0) return {};
    Html cells;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const double share = static_cast<double>(rows[y][x]) / static_cast<double>(most);
            cells += html("<rect x='{}' y='{}' width='.9' height='.9' fill='{}'><title>{}</title></rect>", x,
                          y, share > 0 ? load_colour(share) : "#8882",
                          describe(x, y, static_cast<long long>(rows[y][x])));
        }
    }
    return html("<svg viewBox='0 0 {0} {1}' style='max-width:{2}px' role='img'>{3}</svg>",
                rows.front().size(), rows.size(), 20 * rows.front().size(), cells);
}

Html gpu_bank_grid(const GpuRun& run) {
    if (run.chip.spec.map.banks == 1) return {};
    std::vector<std::vector<std::uint64_t>> rows;
    for (const gpu::ChannelLoad& channel : run.counts.timing.channels) rows.push_back(channel.bank_requests);
    return count_grid(rows, [](std::size_t bank, std::size_t channel, long long requests) {
        return fmt::format("Bank {} of channel {}: {}", bank, channel, counted(requests, "request"));
    });
}

Html first_step_grids(const GpuRun& run) {
    const gpu::SharedMemorySpec& shared = run.chip.spec.shared;
    std::vector<std::pair<std::string, Html>> panels;
    for (std::size_t i = 0; i < run.workload.streams.size() && panels.size() < most_drawn_tiles; ++i) {
        const gpu::Stream& stream = run.workload.streams[i];
        if (stream.memory != gpu::Memory::shared || stream.steps() == 0) continue;
        const std::vector<std::uint64_t> addresses = stream.addresses_of(0);
        std::vector<std::vector<std::uint64_t>> rows;
        for (std::size_t lane = 0;
             lane < std::min(addresses.size(), static_cast<std::size_t>(run.chip.spec.lanes)); ++lane) {
            rows.push_back(gpu::count_conflicts(shared, {stream.access, stream.bytes, {&addresses[lane], 1}})
                               .bank_words);
            rows.back().resize(static_cast<std::size_t>(shared.banks));
        }
        panels.emplace_back(run.stream_labels[i].name,
                            count_grid(rows, [](std::size_t bank, std::size_t lane, long long) {
                                return fmt::format("Lane {}, bank {}", lane, bank);
                            }));
    }
    return panels.empty() ? Html{} : side_by_side(panels);
}

Html shared_bank_grid(const GpuRun& run) {
    return count_grid({run.counts.conflicts().bank_words},
                      [](std::size_t bank, std::size_t, long long words) {
                          return fmt::format("Bank {}: {}", bank, counted(words, "word"));
                      });
}

Html split_drawing(const gpu::Tile& tile, const gpu::TilePlan& plan) {
    if (plan.messages.empty() || plan.messages.size() > most_drawn_messages) return {};
    Html boxes;
    for (std::size_t i = 0; i < plan.messages.size(); ++i) {
        const auto& [x, y, shape] = plan.messages[i];
        // A 1D message of a tile without gaps runs on through several rows.
        for (std::int64_t done = 0; done < shape.columns();) {
            const std::int64_t offset = x - tile.x + done;
            const std::int64_t columns = std::min(shape.columns() - done, tile.width - offset % tile.width);
            boxes += html(
                "<rect x='{}' y='{}' width='{}' height='{}' fill='{}' stroke='#fff' stroke-width='.5' "
                "vector-effect='non-scaling-stroke'><title>Message {}: {} by {}</title></rect>",
                offset % tile.width, y - tile.y + offset / tile.width, columns, shape.height,
                series_colour(i), i, shape.columns(), shape.height);
            done += columns;
        }
    }
    return html("<svg viewBox='0 0 {} {}' style='max-width:320px;max-height:320px' role='img'>{}</svg>",
                tile.width, tile.height, boxes);
}

Html split_drawings(const GpuRun& run) {
    std::vector<std::pair<std::string, Html>> panels;
    for (std::size_t i = 0; i < std::min(run.counts.tiles.size(), most_drawn_tiles); ++i) {
        panels.emplace_back(run.tile_labels[i].name,
                            split_drawing(run.workload.tiles[i], run.counts.tiles[i].plan));
    }
    return panels.empty() ? Html{} : side_by_side(panels);
}

}  // namespace

std::string run_page(const GpuRun& run, const std::string& expected) {
    Page page(run.title, {describe_chip(chip_summary(run.chip)), gpu_caveat});
    page.add_lead(cards_html(gpu_cards(run)));
    page.add_lead(
        callout_html("Bottleneck: " + run.bottleneck.kind, run.bottleneck.sentence, run.bottleneck.advice));
    page.add_section("Findings", "What would go wrong on a card.", findings_html(run.findings));
    if (run.uses_global_memory()) {
        page.add_section(
            "Global memory", "The share of the time for which each channel was busy.",
            side_by_side({{"Channels", gpu_channel_bars(run)},
                          {"Requests to each bank, a row for each channel", gpu_bank_grid(run)}}) +
                table_html(global_stream_table(run)));
    }
    page.add_section("Shared memory", "The words that each bank served in all, from bank 0.",
                     shared_bank_grid(run) + table_html(shared_stream_table(run)));
    page.add_section(
        "Lanes and banks",
        "Each stream's first instruction: a row for each lane and a column for each bank. Lanes of one "
        "phase conflict where they share a column, unless they want the same word.",
        first_step_grids(run));
    page.add_section("Tiles", "A colour for each message.",
                     table_html(tile_table(run)) + split_drawings(run));
    Html remarks;
    for (const std::string& remark : swizzle_remarks(run)) remarks += html("<p>{}</p>", remark);
    page.add_section("Swizzles", "", remarks);
    page.add_section("Expected", "",
                     expected.empty() ? Html{} : html("<pre>{}</pre>", without_colour(expected)));
    page.add_section("Set-up", "", params_html(run.params));
    return page.text();
}

}  // namespace stripesim
