#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/study/score/silicon_data.hpp"

namespace stripesim {

std::string score_text(const SiliconData& data);
nlohmann::json score_json(const SiliconData& data);

/// Predicted against measured cycles, as an SVG file.
std::string score_plot(const std::vector<Measurement>& measurements);

}  // namespace stripesim
