#pragma once

#include <string>
#include <vector>

#include "sim/scenario/place/place.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim::test {

inline std::filesystem::path kernel_data() { return data_folder() / "tests/kernels/data"; }

inline Program place_file(const std::filesystem::path& file, const Settings& settings = {}) {
    return place(load_scenario(file, settings));
}

/// A scenario whose `source` param is a kernel in the data folder.
inline Program place_text(const std::string& source, const std::string& text, Settings settings = {}) {
    const TempFolder folder;
    settings.push_back({"source", kernel_data() / source});
    return place_file(folder.write("scenario.toml", "params.source = ''\n" + text), settings);
}

inline Launch run_keeping(const Program& program, std::vector<std::string> buffers) {
    SimulateOptions options;
    options.buffers = std::move(buffers);
    return simulate(program, options);
}

inline std::string findings_text(const Launch& result) {
    std::string text;
    for (const Finding& finding : result.findings) {
        text += to_string(finding.where) + ": " + finding.code + ": " + finding.message + "\n";
    }
    return text;
}

inline std::vector<std::string> printed_lines(const Launch& result) {
    std::vector<std::string> lines;
    lines.reserve(result.prints.size());
    for (const Print& print : result.prints) lines.push_back(print.text);
    return lines;
}

}  // namespace stripesim::test
