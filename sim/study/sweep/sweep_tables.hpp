#pragma once

#include "sim/report/table.hpp"
#include "sim/study/sweep/sweep.hpp"

namespace stripesim {

/// The titles and chips that the cases have, each once.
std::vector<std::string> sweep_heading(const Sweep& sweep);

/// For people, best first.
Table ranking_table(const Sweep& sweep, RankBy by);

/// What to know before trusting the ranking: the baseline, missing cases and unequal work.
std::vector<std::string> sweep_remarks(const Sweep& sweep, RankBy by);

std::string sweep_text(const Sweep& sweep, RankBy by);
std::string sweep_markdown(const Sweep& sweep, RankBy by);

/// For programs: a column for each varied key, and figures in full.
std::string sweep_csv(const Sweep& sweep, RankBy by);

/// What `--report` writes.
std::string sweep_page(const Sweep& sweep, RankBy by);

}  // namespace stripesim
