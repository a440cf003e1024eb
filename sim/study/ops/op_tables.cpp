#include "sim/study/ops/op_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/observe/names.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/json/op_json.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/launch_row.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_ops_listed = 40;

/// A pair's two launches, either of which may be null.
struct PairedLaunches {
    PairedLaunches(const OpComparison& comparison, const OpPair& pair)
        : before(pair.before ? &comparison.before.launches[*pair.before] : nullptr),
          after(pair.after ? &comparison.after.launches[*pair.after] : nullptr) {}

    const TimedLaunch& latest() const { return after != nullptr ? *after : *before; }
    double added_ns() const {
        return (after != nullptr ? after->ns : 0) - (before != nullptr ? before->ns : 0);
    }

    /// Once if it is the same in both.
    template <class Text>
    std::string both(const Text& text) const {
        const std::string first = text(before != nullptr ? *before : *after);
        return first == text(latest()) ? first : first + " ⇒ " + text(latest());
    }

    const TimedLaunch* before;
    const TimedLaunch* after;
};

std::string growth_text(std::optional<double> growth) {
    if (!growth) return "";
    return *growth == 0 ? "same" : fmt::format("{:+.1f}%", 100 * *growth);
}

std::string call_place(const TimedLaunch& launch) {
    return launch.op.where.file.empty() ? "" : short_place(launch.op.where);
}

std::string index_text(std::optional<std::size_t> index) { return index ? std::to_string(*index) : ""; }

/// Those over the limit, and then those that add or save most time, in the order of the runs.
std::vector<const OpPair*> pairs_to_list(const OpComparison& comparison, std::size_t most) {
    std::vector<const OpPair*> pairs;
    for (const OpPair& pair : comparison.pairs) pairs.push_back(&pair);
    std::ranges::stable_sort(pairs, std::greater{}, [&](const OpPair* pair) {
        return std::pair(comparison.is_over_limit(*pair),
                         std::abs(PairedLaunches(comparison, *pair).added_ns()));
    });
    pairs.resize(std::min(pairs.size(), most));
    std::ranges::sort(pairs);
    return pairs;
}

Table side_by_side_table(const OpComparison& comparison, std::size_t most) {
    Table table{{{"Launch", true},
                 {"Op"},
                 {"Shapes"},
                 {"Line"},
                 {"Before", true},
                 {"After", true},
                 {"Change", true},
                 {"Bottleneck"},
                 {""}}};
    const auto time = [](const TimedLaunch* launch) {
        return launch != nullptr ? describe_time(launch->ns) : "-";
    };
    for (const OpPair* pair : pairs_to_list(comparison, most)) {
        const PairedLaunches launches(comparison, *pair);
        const TimedLaunch& latest = launches.latest();
        const auto growth = comparison.growth(*pair);
        const bool over = comparison.is_over_limit(*pair);
        table.rows.push_back(
            {index_text(pair->after),
             describe_op(latest.op, latest.name),
             launches.both([](const TimedLaunch& launch) { return describe_shapes(launch.op); }),
             call_place(latest),
             time(launches.before),
             time(launches.after),
             {!pair->before  ? "new"
              : !pair->after ? "gone"
                             : growth_text(growth),
              over                     ? Colour::red
              : growth.value_or(0) < 0 ? Colour::green
                                       : Colour::none},
             launches.both([](const TimedLaunch& launch) { return launch.bottleneck; }),
             {over ? "over the limit" : "", Colour::red}});
        if (!over) table.rows.back().pop_back();
    }
    const auto& [before, after] = std::tie(comparison.before, comparison.after);
    table.rows.push_back({"", "Total", "", "", describe_time(before.ns), describe_time(after.ns),
                          growth_text(time_growth(before.ns, after.ns))});
    return table;
}

std::string describe_run(const TimedRun& run) {
    return fmt::format("{}: {} {} on {}{}", run.file, with_commas(std::ssize(run.launches)),
                       run.launches.size() == 1 ? "launch" : "launches", run.chip,
                       run.errors > 0 ? ", with " + counted(run.errors, "error") : "");
}

/// What follows the table: how much of it is left out, and the gate's verdict.
std::vector<std::string> closing_lines(const OpComparison& comparison, std::size_t most) {
    std::vector<std::string> lines;
    if (comparison.pairs.size() > most) {
        lines.push_back(fmt::format("These are the {} of {} that changed most. --csv and --report list all.",
                                    most, counted(std::ssize(comparison.pairs), "op")));
    }
    const std::vector<std::string> failures = comparison.failures();
    for (const std::string& failure : failures) lines.push_back("Failed: " + failure);
    if (comparison.limit && failures.empty())
        lines.push_back(fmt::format("Passed: nothing is more than {:g}% slower.", 100 * *comparison.limit));
    return lines;
}

Table runs_table(const OpComparison& comparison) {
    return {{{""}, {""}},
            {{"Before", describe_run(comparison.before)}, {"After", describe_run(comparison.after)}}};
}

}  // namespace

std::string comparison_text(const OpComparison& comparison) {
    std::string text = table_text(runs_table(comparison)) + '\n' +
                       table_text(side_by_side_table(comparison, most_ops_listed));
    const auto lines = closing_lines(comparison, most_ops_listed);
    if (!lines.empty()) text += '\n';
    for (const std::string& line : lines) text += printable(line) + '\n';
    return text;
}

std::string comparison_markdown(const OpComparison& comparison) {
    Table runs = runs_table(comparison);
    for (const std::string& line : closing_lines(comparison, most_ops_listed))
        runs.rows.push_back({"", line});
    return table_markdown(runs) + '\n' + table_markdown(side_by_side_table(comparison, most_ops_listed));
}

std::string comparison_csv(const OpComparison& comparison) {
    Table table;
    for (const char* heading : {"launch_before", "launch_after", "op", "shapes", "line", "ns_before",
                                "ns_after", "change", "bottleneck_before", "bottleneck_after", "over_limit"})
        table.columns.push_back({heading});
    const auto ns = [](const TimedLaunch* launch) {
        return launch != nullptr ? fmt::format("{}", launch->ns) : "";
    };
    const auto kind = [](const TimedLaunch* launch) { return launch != nullptr ? launch->bottleneck : ""; };
    for (const OpPair& pair : comparison.pairs) {
        const PairedLaunches launches(comparison, pair);
        const TimedLaunch& latest = launches.latest();
        const auto growth = comparison.growth(pair);
        table.rows.push_back({index_text(pair.before), index_text(pair.after),
                              describe_op(latest.op, latest.name), describe_shapes(latest.op),
                              call_place(latest), ns(launches.before), ns(launches.after),
                              growth ? fmt::format("{:.6f}", *growth) : "", kind(launches.before),
                              kind(launches.after), comparison.is_over_limit(pair) ? "1" : "0"});
    }
    return table_csv(table);
}

std::string comparison_json(const OpComparison& comparison) {
    const auto run_fields = [](const TimedRun& run) {
        return nlohmann::json{
            {"file", run.file}, {"chip", run.chip}, {"ns", run.ns}, {"launches", run.launches.size()}};
    };
    const auto launch_fields = [](const TimedRun& run, std::size_t index) {
        const TimedLaunch& launch = run.launches[index];
        return nlohmann::json{{"launch", index},
                              {"name", launch.name},
                              {"op", op_json(launch.op)},
                              {"ns", launch.ns},
                              {"bottleneck", launch.bottleneck}};
    };
    nlohmann::json fields = {{"format", json_format},
                             {"before", run_fields(comparison.before)},
                             {"after", run_fields(comparison.after)}};
    if (const auto growth = time_growth(comparison.before.ns, comparison.after.ns))
        fields["change"] = *growth;
    if (comparison.limit) fields.update({{"limit", *comparison.limit}, {"failures", comparison.failures()}});
    nlohmann::json& ops = fields["ops"] = nlohmann::json::array();
    for (const OpPair& pair : comparison.pairs) {
        nlohmann::json& record =
            ops.emplace_back(nlohmann::json{{"over_limit", comparison.is_over_limit(pair)}});
        if (pair.before) record["before"] = launch_fields(comparison.before, *pair.before);
        if (pair.after) record["after"] = launch_fields(comparison.after, *pair.after);
        if (const auto growth = comparison.growth(pair)) record["change"] = *growth;
    }
    return json_text(fields);
}

std::string comparison_page(const OpComparison& comparison) {
    const auto& [before, after] = std::tie(comparison.before, comparison.after);
    const std::size_t all = comparison.pairs.size();
    Page page(fmt::format("{} against {}", after.file, before.file), closing_lines(comparison, all));
    page.add_lead(cards_html({{"Before", describe_time(before.ns), describe_run(before)},
                              {"After", describe_time(after.ns), describe_run(after)},
                              {"Change", growth_text(time_growth(before.ns, after.ns))}}));
    if (all > most_ops_listed)
        page.add_section("Largest changes", "", table_html(side_by_side_table(comparison, most_ops_listed)));
    page.add_section("Every op", "In the order of the runs. A launch's number is that of the second.",
                     table_html(side_by_side_table(comparison, all)));
    return page.text();
}

}  // namespace stripesim
