#pragma once

#include "sim/report/table.hpp"
#include "sim/study/check.hpp"

namespace stripesim {

Table verdict_table(const std::vector<Verdict>& verdicts);

/// A line for each verdict that failed, saying where it is and why.
std::vector<std::string> verdict_notes(const std::vector<Verdict>& verdicts);

/// Such as `21 of 22 expectations passed, in 19 runs.`, and then the mean error.
std::string check_conclusion(const Check& check);

std::string check_text(const Check& check);
std::string check_markdown(const Check& check);

/// What `--report` writes.
std::string check_page(const Check& check);

}  // namespace stripesim
