// What a sweep keeps and shows of a case on a GPU.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/gpu/gpu.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/noc_drawing.hpp"

namespace stripesim {
namespace {

std::uint64_t kept_count(const Summary& summary, const char* field) {
    return summary.own_counts ? summary.own_counts->at(field).get<std::uint64_t>() : 0;
}

/// `work` is the count that shows whether the column applies to a case.
CountColumn gpu_column(const char* heading, const char* field, const char* work,
                       std::size_t least_channels = 0) {
    return {heading, field, [=](const Summary& summary) -> std::string {
                if (kept_count(summary, work) == 0 || summary.channel_percent.size() < least_channels)
                    return "";
                const nlohmann::json& count = summary.own_counts->at(field);
                return count.is_boolean() ? (count.get<bool>() ? "yes" : "no") : count.dump();
            }};
}

std::vector<std::uint64_t> words_by_bank(const Summary& summary) {
    return summary.own_counts ? summary.own_counts->at("shared_banks").get<std::vector<std::uint64_t>>()
                              : std::vector<std::uint64_t>{};
}

}  // namespace

void keep_gpu_counts(Summary& summary, const nlohmann::json& fields) {
    if (!summary.chip.is_gpu()) return;
    nlohmann::json counts;
    for (const char* field : {"channels_used", "conflict_degree", "wavefronts", "messages", "cache_lines",
                              "wasted_bytes", "register_bytes"})
        counts[field] = fields.at(field).get<std::uint64_t>();
    for (const char* field : {"fits_registers", "fits_local_memory"})
        counts[field] = fields.at(field).get<bool>();
    counts["shared_banks"] = fields.at("shared_banks").get<std::vector<std::uint64_t>>();
    summary.own_counts = std::make_shared<const nlohmann::json>(std::move(counts));
}

std::vector<CountColumn> gpu_count_columns() {
    return {gpu_column("Channels", "channels_used", "channels_used", 2),
            gpu_column("Conflict degree", "conflict_degree", "wavefronts"),
            gpu_column("Wavefronts", "wavefronts", "wavefronts"),
            gpu_column("Messages", "messages", "messages"),
            gpu_column("Lines", "cache_lines", "messages"),
            gpu_column("Wasted bytes", "wasted_bytes", "channels_used"),
            gpu_column("Fits registers", "fits_registers", "register_bytes"),
            gpu_column("Fits local", "fits_local_memory", "messages")};
}

Html gpu_strips(const Summary& summary, const std::vector<const Summary*>& all) {
    std::uint64_t most_words = 1;
    for (const Summary* other : all) {
        for (const std::uint64_t words : words_by_bank(*other)) most_words = std::max(most_words, words);
    }
    std::vector<int> banks;
    for (const std::uint64_t words : words_by_bank(summary))
        banks.push_back(static_cast<int>(100 * words / most_words));
    Html strips;
    if (kept_count(summary, "channels_used") > 0)
        strips += html("<p class='note'>Channels</p>{}", load_strip(summary.channel_percent));
    if (!banks.empty()) strips += html("<p class='note'>Banks of shared memory</p>{}", load_strip(banks));
    return strips;
}

}  // namespace stripesim
