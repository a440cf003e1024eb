#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/noc/routes.hpp"

namespace stripesim {

struct ChipSummary {
    std::string name;
    double clock_mhz = 0;
    std::string firmware;
    std::string firmware_note;
    /// A row of letters for each y: `T` Tensix, `D` DRAM, lower case if fused off, and `.` for the rest.
    std::vector<std::string> tiles;
    /// A GPU has these in place of firmware and tiles: its maker, and where its channel map comes from.
    std::string vendor = {};
    std::string map_note = {};

    bool is_gpu() const { return tiles.empty(); }
    int width() const { return tiles.empty() ? 0 : static_cast<int>(tiles.front().size()); }
    int height() const { return static_cast<int>(tiles.size()); }
    /// Where `Summary::link_percent` has the link that leaves a tile along an axis.
    std::size_t link_index(int noc, NocCoord from, Axis axis) const;
};

struct BottleneckSummary {
    std::string kind;
    std::string where;
    double load = 0;
    std::string sentence;
    std::string advice;
};

struct FindingSummary {
    std::string severity;
    std::string code;
    std::string message;
    std::string file;
    int line = 0;
};

/// As much of a result as a sweep keeps for each of thousands of cases, under the names of the result's JSON.
struct Summary {
    std::string title;
    ChipSummary chip;
    Cycle cycles = 0;
    double ns = 0;
    Cycle window_cycles = 0;
    double gbps = 0;
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    int shared_rows = 0;
    BottleneckSummary bottleneck;
    std::vector<FindingSummary> findings;
    std::vector<int> link_percent;
    std::vector<int> channel_percent;
    /// The fields that only its family of chips has, or null.
    std::shared_ptr<const nlohmann::json> own_counts;

    /// The first error finding as `file:line: message [code]`, or an empty string.
    std::string first_error() const;
};

/// A count that explains a case's speed. Which ones a sweep has depends on its chips and their work.
struct CountColumn {
    /// For people, and for programs.
    const char* heading;
    const char* field;
    /// Empty if the case has no such count.
    std::function<std::string(const Summary&)> cell;
};

/// From the JSON of a whole result. Both this and `from_json` throw on other JSON.
Summary summarise(const nlohmann::json& result);

void to_json(nlohmann::json& json, const ChipSummary& chip);
void to_json(nlohmann::json& json, const Summary& summary);
void from_json(const nlohmann::json& json, Summary& summary);

}  // namespace stripesim
