#include "sim/report/phrases.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "sim/observe/names.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {

std::string describe_chip(const ChipSummary& chip) {
    std::string text = fmt::format("{} at {:g} MHz", chip.name, chip.clock_mhz);
    if (!chip.firmware.empty()) text += ", firmware " + chip.firmware;
    if (!chip.firmware_note.empty()) text += " (" + chip.firmware_note + ")";
    if (!chip.map_note.empty()) text += " (" + chip.map_note + ")";
    return text;
}

std::string describe_time(double ns) {
    if (ns < 1e3) return figure(ns) + " ns";
    return ns < 1e6 ? figure(ns / 1e3) + " µs" : figure(ns / 1e6) + " ms";
}

std::string describe_bytes(std::uint64_t bytes) {
    auto size = static_cast<double>(bytes);
    for (const char* unit : {" bytes", " KiB", " MiB"}) {
        if (size < 1024) return figure(size) + unit;
        size /= 1024;
    }
    return figure(size) + " GiB";
}

std::string describe_traffic(std::uint64_t requests, std::uint64_t bytes, std::string_view noun) {
    if (requests == 0) return "none";
    return counted(static_cast<long long>(requests), noun) + ", " +
           counted(static_cast<long long>(bytes), "byte");
}

std::string describe_kernel(const RiscResult& risc) {
    const std::string file = short_place({risc.source});
    return fmt::format("{}{}{}", file, file.empty() ? "" : " on ", name_of(risc.processor));
}

std::string describe_activity(Activity activity) {
    constexpr std::array phrases{"running",
                                 "waiting on a CB",
                                 "in a read barrier",
                                 "in a write barrier",
                                 "waiting on a flush",
                                 "waiting on a semaphore",
                                 "waiting on the NIU",
                                 "waiting on the coprocessor"};
    return phrases.at(static_cast<std::size_t>(activity));
}

std::string short_path(const std::string& path) {
    std::error_code error;
    const std::string folder = std::filesystem::current_path(error).string() + "/";
    return !error && path.starts_with(folder) ? path.substr(folder.size()) : path;
}

std::string source_line(const SourceLocation& where, std::size_t most_letters) {
    std::error_code error;
    if (where.line <= 0 || !std::filesystem::is_regular_file(where.file, error)) return "";
    std::ifstream file(where.file);
    std::string line;
    for (int number = 0; number < where.line; ++number) {
        if (!std::getline(file, line)) return "";
    }
    line = printable(line);
    line.erase(line.find_last_not_of(' ') + 1).erase(0, line.find_first_not_of(' '));
    return as_utf8(line.size() > most_letters ? line.substr(0, most_letters - 3) + "..." : line);
}

}  // namespace stripesim
