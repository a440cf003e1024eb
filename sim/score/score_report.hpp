#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/score/silicon_data.hpp"

namespace stripesim {

/// `too_large` counts the rows that were left out for their size.
std::string score_text(const SiliconData& data, std::size_t too_large);
nlohmann::json score_json(const SiliconData& data, std::size_t too_large);

/// Predicted against measured cycles, as an SVG file.
std::string score_plot(const std::vector<Measurement>& measurements);

}  // namespace stripesim
