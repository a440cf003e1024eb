#pragma once

#include "sim/study/ops/op_comparison.hpp"

namespace stripesim {

/// These two list the ops that changed most, if there are many. The others list all.
std::string comparison_text(const OpComparison& comparison);
std::string comparison_markdown(const OpComparison& comparison);

std::string comparison_csv(const OpComparison& comparison);
std::string comparison_json(const OpComparison& comparison);
std::string comparison_page(const OpComparison& comparison);

}  // namespace stripesim
