#include "sim/report/phrases.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "sim/support/figures.hpp"

namespace stripesim {

std::string describe_chip(const ChipSummary& chip) {
    std::string text = fmt::format("{} at {:g} MHz", chip.name, chip.clock_mhz);
    if (!chip.firmware.empty()) text += ", firmware " + chip.firmware;
    if (!chip.firmware_note.empty()) text += " (" + chip.firmware_note + ")";
    return text;
}

std::string describe_time(double ns) {
    if (ns < 1e3) return figure(ns) + " ns";
    return ns < 1e6 ? figure(ns / 1e3) + " µs" : figure(ns / 1e6) + " ms";
}

std::string describe_activity(Activity activity) {
    constexpr std::array phrases{"running",
                                 "waiting on a CB",
                                 "in a read barrier",
                                 "in a write barrier",
                                 "waiting on a flush",
                                 "waiting on a semaphore",
                                 "waiting on the NIU"};
    return phrases.at(static_cast<std::size_t>(activity));
}

std::string short_path(const std::string& path) {
    std::error_code error;
    const std::string folder = std::filesystem::current_path(error).string() + "/";
    return !error && path.starts_with(folder) ? path.substr(folder.size()) : path;
}

std::string short_place(const SourceLocation& where) {
    return to_string({std::filesystem::path(where.file).filename().string(), where.line});
}

}  // namespace stripesim
