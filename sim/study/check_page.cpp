#include <algorithm>
#include <limits>

#include "sim/report/html/page.hpp"
#include "sim/report/html/plot.hpp"
#include "sim/report/phrases.hpp"
#include "sim/study/check_tables.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

Html accuracy_plots(const std::vector<Verdict>& verdicts) {
    Plot against{"measured, each in its own unit", "simulated", {{"passed"}, {"failed"}}};
    Plot errors{against.x_label, "error, %", against.series};
    double least = std::numeric_limits<double>::max();
    double most = 0;
    for (const Verdict& verdict : verdicts) {
        const double measured = verdict.expectation.value.value_or(0);
        const double simulated = verdict.simulated.value_or(0);
        if (measured <= 0 || simulated <= 0) continue;
        const std::string tip = fmt::format("{}: measured {}, simulated {}", verdict.expectation.name,
                                            figure(measured), figure(simulated));
        against.series[verdict.passed ? 0 : 1].points.push_back({measured, simulated, tip});
        errors.series[verdict.passed ? 0 : 1].points.push_back(
            {measured, 100 * verdict.error().value_or(0), tip});
        least = std::min({least, measured, simulated});
        most = std::max({most, measured, simulated});
    }
    if (most == 0) return {};
    const Scale scale = logarithmic_scale(least, most);
    against.x = against.y = errors.x = scale;
    against.series.push_back({"", Series::Shape::dashed, {{scale.low, scale.low}, {scale.high, scale.high}}});
    errors.series.push_back({"", Series::Shape::dashed, {{scale.low, 0}, {scale.high, 0}}});
    return side_by_side({{"Simulated against measured", plot_html(against)}, {"Error", plot_html(errors)}});
}

}  // namespace

std::string check_page(const Check& check) {
    const auto verdicts = check.verdicts();
    Page page("Simulated against measured", {check_conclusion(check)});
    Html failures;
    for (const std::string& note : verdict_notes(verdicts))
        failures += html("<pre class='error'>{}</pre>\n", note);
    page.add_section("Failures", "", failures);
    page.add_section("Accuracy",
                     "A point on the dashed line is exact. Point at one to see which figure it is.",
                     accuracy_plots(verdicts));
    Html tables;
    for (const CheckedFile& file : check.files) {
        tables += html("<h3>{} ({})</h3>", file.title, short_path(file.file));
        for (const ChipSummary& chip : file.chips)
            tables += html("<p class='note'>{}</p>", describe_chip(chip));
        tables += table_html(verdict_table(file.verdicts));
    }
    page.add_section("Figures", "", tables);
    return page.text();
}

}  // namespace stripesim
