#include "sim/study/score/score_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/report/json/result_json.hpp"
#include "sim/report/table.hpp"
#include "sim/study/score/error_summary.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Errors, count, mean, median, nine_in_ten, worst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ErrorSummary, chip, name, all, held_out, bias)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Winners, pairs, right)

namespace {

std::string summary_text(const char* heading, const std::vector<ErrorSummary>& summaries) {
    Table table{{{heading}}};
    for (const char* column :
         {"rows", "mean", "median", "9 in 10", "worst", "bias", "held out: mean", "median", "9 in 10"}) {
        table.columns.push_back({column, true});
    }
    for (const auto& [chip, name, all, held_out, bias] : summaries) {
        Table::Row& row = table.rows.emplace_back();
        row.emplace_back(chip.empty() ? name : fmt::format("{}: {}", chip, name));
        row.emplace_back(with_commas(static_cast<long long>(all.count)));
        for (const double error : {all.mean, all.median, all.nine_in_ten, all.worst})
            row.emplace_back(percent(error, 1));
        row.emplace_back(fmt::format("{:+.1f}%", 100 * bias));
        if (held_out.count == 0) continue;
        for (const double error : {held_out.mean, held_out.median, held_out.nine_in_ten})
            row.emplace_back(percent(error, 1));
    }
    return table_text(table);
}

std::string ops_text(const std::vector<Measurement>& measurements) {
    Table table{
        {{"op"}, {"card"}, {"family"}, {"measured ns", true}, {"predicted", true}, {"error", true}, {""}}};
    for (const Measurement& row : measurements) {
        if (!row.op || !row.predicted_cycles) continue;
        const auto ns = [mhz = row.op->clock_mhz](double cycles) {
            return with_commas(std::llround(1000 * cycles / mhz));
        };
        table.rows.push_back({row.op->id, row.experiment.preset, row.family, ns(row.measured_cycles),
                              ns(*row.predicted_cycles), fmt::format("{:+.1f}%", 100 * row.error()),
                              row.set == DataSet::ops ? "" : "not scored: other kernels"});
    }
    if (table.rows.empty()) return "";
    const Winners winners = op_winners(measurements);
    return fmt::format("{}The faster of two configurations is the card's in {} of {}.\n\n", table_text(table),
                       winners.right, counted(winners.pairs, "pair"));
}

bool is_scaled(const Measurement& measurement) { return measurement.scale > 1; }

}  // namespace

std::string score_text(const SiliconData& data) {
    return ops_text(data.measurements) +
           fmt::format("{}\n{}\nScaled from a window: {}. Left out: {} whose kernels are not ported.\n",
                       summary_text("error in cycles, by family", errors_by_family(data.measurements)),
                       summary_text("both chips", errors_by_set(data.measurements)),
                       counted(std::ranges::count_if(data.measurements, is_scaled), "row"),
                       counted(static_cast<long long>(data.other_files.size()), "table"));
}

nlohmann::json score_json(const SiliconData& data) {
    auto rows = nlohmann::json::array();
    for (const Measurement& measurement : data.measurements) {
        if (!measurement.predicted_cycles) continue;
        auto settings = nlohmann::json::object();
        for (const Setting& setting : measurement.experiment.settings) settings[setting.key] = setting.value;
        rows.push_back({{"chip", measurement.chip},
                        {"family", measurement.family},
                        {"where", to_string(measurement.where)},
                        {"settings", settings},
                        {"scale", measurement.scale},
                        {"fitted", measurement.fitted},
                        {"measured_cycles", measurement.measured_cycles},
                        {"predicted_cycles", *measurement.predicted_cycles}});
        if (measurement.op)
            rows.back().update({{"id", measurement.op->id}, {"scored", measurement.set == DataSet::ops}});
    }
    return {{"format", json_format},
            {"sets", errors_by_set(data.measurements)},
            {"families", errors_by_family(data.measurements)},
            {"op_winners", op_winners(data.measurements)},
            {"rows", rows},
            {"tables_not_ported", data.other_files}};
}

std::string score_plot(const std::vector<Measurement>& measurements) {
    // Six decades from 100 cycles, 75 pixels to each.
    const auto along = [](double cycles) { return std::lround(75 * (std::log10(cycles) - 2)); };
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-75 -470 550 520' width='550' "
        "font-family='sans-serif' font-size='12'>\n"
        "<rect x='-75' y='-470' width='550' height='520' fill='white'/>\n"
        "<text x='225' y='40' text-anchor='middle'>measured cycles</text>\n"
        "<text transform='translate(-58 -225) rotate(-90)' text-anchor='middle'>predicted cycles</text>\n"
        "<path d='M0 0L450 -450' stroke='#888'/>\n";
    for (int at = 0; const char* label : {"100", "1,000", "10,000", "100,000", "1M", "10M", "100M"}) {
        svg += fmt::format(
            "<path d='M{0} 0V-450M0 -{0}H450' stroke='#ddd'/><text x='{0}' y='18' "
            "text-anchor='middle'>{1}</text>"
            "<text x='-6' y='-{0}' text-anchor='end'>{1}</text>\n",
            at, label);
        at += 75;
    }
    for (int legend = -425;
         const auto& [name, colour] : {std::pair{"blackhole", "#0072b2"}, {"wormhole", "#d55e00"}}) {
        std::set<std::pair<long, long>> points;
        for (const Measurement& measurement : measurements) {
            if (measurement.chip != name || measurement.set == DataSet::unscored_ops ||
                !measurement.predicted_cycles)
                continue;
            points.emplace(along(measurement.measured_cycles), -along(*measurement.predicted_cycles));
        }
        svg += fmt::format(
            "<text x='15' y='{0}' fill='{1}'>{2}</text>"
            "<path stroke='{1}' stroke-width='2.5' stroke-linecap='round' opacity='.6' d='",
            legend += 16, colour, name);
        for (const auto& [x, y] : points) svg += fmt::format("M{} {}h0", x, y);
        svg += "'/>\n";
    }
    return svg + "</svg>\n";
}

}  // namespace stripesim
