#pragma once

#include <string>

#include "sim/study/tune/tune.hpp"

namespace stripesim {

/// The best trial as a scenario that can be moved to any folder. It keeps the expectations that the trial
/// meets.
std::string tuned_scenario(const Tuning& tuning);

/// One line on the best so far.
std::string tuning_progress(const Tuning& tuning);

/// The gain, the distance to the bound, and the table for host code.
std::string tuning_text(const Tuning& tuning);
std::string tuning_json(const Tuning& tuning);

}  // namespace stripesim
