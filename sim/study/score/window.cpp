#include "sim/study/score/window.hpp"

#include <algorithm>
#include <string>

namespace stripesim {

void choose_window(Measurement& measurement, double most_bytes, std::uint32_t packet_bytes) {
    const auto shrink = [&](const std::string& key, unsigned long factor, unsigned long least) {
        Settings& settings = measurement.experiment.settings;
        const auto setting = std::ranges::find(settings, key, &Setting::key);
        if (setting == settings.end()) return;
        auto value = std::stoul(setting->value);
        while (measurement.total_bytes / measurement.scale > most_bytes && value % factor == 0 &&
               value / factor >= least) {
            value /= factor;
            measurement.scale *= static_cast<double>(factor);
        }
        setting->value = std::to_string(value);
    };
    // The tables' counts grow fourfold, so most windows are rows that are run anyway.
    shrink("transactions", 4, 1);
    // Only between cores is a long transaction the same as several short ones.
    if (measurement.experiment.file.starts_with("l1_")) shrink("bytes", 2, packet_bytes);
}

}  // namespace stripesim
