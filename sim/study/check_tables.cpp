#include "sim/study/check_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/gpu/gpu.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

std::string expected_cell(const Expectation& expectation) {
    if (expectation.metric.empty()) return "equal";
    std::vector<std::string> parts;
    if (expectation.value) parts.push_back(figure(*expectation.value));
    if (expectation.at_least) parts.push_back(">= " + figure(*expectation.at_least));
    if (expectation.at_most) parts.push_back("<= " + figure(*expectation.at_most));
    return listed(parts);
}

std::string simulated_cell(const Verdict& verdict) {
    if (!verdict.simulated) return "none";
    if (verdict.expectation.metric.empty()) return *verdict.simulated != 0 ? "equal" : "different";
    return figure(*verdict.simulated);
}

Table::Cell result_cell(const Verdict& verdict) {
    if (verdict.passed) return {"pass", Colour::green};
    return verdict.failed() ? Table::Cell("FAIL", Colour::red) : Table::Cell("known miss", Colour::yellow);
}

std::string accuracy_sentence(const std::vector<Verdict>& verdicts) {
    std::vector<double> errors;
    for (const Verdict& verdict : verdicts) {
        const auto error = verdict.error();
        // An exact count, such as a vendor's rule, says nothing of accuracy.
        if (error && verdict.expectation.tolerance > 0) errors.push_back(std::abs(*error));
    }
    if (errors.size() < 2) return "";
    return fmt::format(
        "\nOver the {} figures that have a tolerance, the mean error is {} and the worst {}.", errors.size(),
        percent(std::reduce(errors.begin(), errors.end()) / static_cast<double>(errors.size()), 1),
        percent(std::ranges::max(errors), 1));
}

std::string skipped_sentence(const Check& check) {
    if (check.skipped.empty()) return "";
    return fmt::format("\nSkipped: {} whose own settings would undo a --set.",
                       counted(std::ssize(check.skipped), "expectation"));
}

}  // namespace

Table verdict_table(const std::vector<Verdict>& verdicts) {
    Table table{{{"Figure"},
                 {"Measured", true},
                 {"Simulated", true},
                 {"Error", true},
                 {"Tolerance", true},
                 {"Result"},
                 {"Source"}}};
    for (const Verdict& verdict : verdicts) {
        const Expectation& expectation = verdict.expectation;
        const auto error = verdict.error();
        table.rows.push_back({expectation.name, expected_cell(expectation), simulated_cell(verdict),
                              error ? fmt::format("{:+.1f}%", 100 * *error) : "",
                              expectation.value ? figure(100 * expectation.tolerance) + "%" : "",
                              result_cell(verdict), expectation.source});
    }
    return table;
}

std::vector<std::string> verdict_notes(const std::vector<Verdict>& verdicts) {
    std::vector<std::string> notes;
    for (const Verdict& verdict : verdicts) {
        if (!verdict.failed()) continue;
        const Expectation& expectation = verdict.expectation;
        const std::string miss =
            fmt::format("simulated {}, expected {}", simulated_cell(verdict), expected_cell(expectation));
        notes.push_back(fmt::format(
            "{}: '{}' failed: {}", to_string({short_path(expectation.where.file), expectation.where.line}),
            expectation.name, verdict.note.empty() ? miss : verdict.note.substr(0, verdict.note.find('\n'))));
    }
    return notes;
}

std::string check_conclusion(const Check& check) {
    const auto verdicts = check.verdicts();
    std::string text = fmt::format("{} of {} passed, in {}", count_passed(verdicts),
                                   counted(std::ssize(verdicts), "expectation"),
                                   counted(static_cast<long long>(check.runs), "run"));
    if (const auto known = std::ranges::count_if(verdicts, &Verdict::is_known_miss); known > 0) {
        text += fmt::format("; {} missed by a known amount", known);
    }
    if (check.unfinished > 0) text += fmt::format("; {} more were not run", check.unfinished);
    text += '.' + accuracy_sentence(verdicts) + skipped_sentence(check);
    const auto has_gpu = [](const CheckedFile& file) {
        return std::ranges::any_of(file.chips, &ChipSummary::is_gpu);
    };
    return text + (std::ranges::any_of(check.files, has_gpu) ? std::string("\n") + gpu_caveat : "");
}

std::string check_text(const Check& check) {
    std::string text;
    for (const CheckedFile& file : check.files) {
        text += printable(fmt::format("{} ({})", file.title, short_path(file.file))) + '\n';
        for (const ChipSummary& chip : file.chips) text += printable(describe_chip(chip)) + '\n';
        text += table_text(verdict_table(file.verdicts)) + '\n';
    }
    return text + check_conclusion(check) + '\n';
}

std::string check_markdown(const Check& check) {
    return table_markdown(verdict_table(check.verdicts())) + skipped_sentence(check) +
           (check.skipped.empty() ? "" : "\n");
}

}  // namespace stripesim
