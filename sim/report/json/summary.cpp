#include "sim/report/json/summary.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/report/json/json_parts.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

void to_json(nlohmann::json& json, const ChipSummary& chip) {
    json = {{"name", chip.name}, {"clock_mhz", chip.clock_mhz}};
    if (chip.is_gpu()) return json.update({{"vendor", chip.vendor}, {"map_note", chip.map_note}});
    json.update({{"firmware", chip.firmware}, {"firmware_note", chip.firmware_note}, {"tiles", chip.tiles}});
}

void from_json(const nlohmann::json& json, ChipSummary& chip) {
    chip = {json.at("name"),
            json.at("clock_mhz"),
            json.value("firmware", ""),
            json.value("firmware_note", ""),
            json.value("tiles", std::vector<std::string>{}),
            json.value("vendor", ""),
            json.value("map_note", "")};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FindingSummary, severity, code, message, file, line)

namespace {

/// Calls `visit` with the name and the member of each field that a whole result has too.
template <class AnySummary, class Visit>
void each_result_field(AnySummary& summary, const Visit& visit) {
    visit("title", summary.title);
    visit("chip", summary.chip);
    visit("cycles", summary.cycles);
    visit("ns", summary.ns);
    visit("window_cycles", summary.window_cycles);
    visit("gbps", summary.gbps);
    visit("reads", summary.reads);
    visit("writes", summary.writes);
    visit("bytes_read", summary.bytes_read);
    visit("bytes_written", summary.bytes_written);
    visit("bottleneck", summary.bottleneck);
    visit("findings", summary.findings);
}

int load_percent(const nlohmann::json& resource) {
    return static_cast<int>(std::lround(100 * resource.at("load").get<double>()));
}

Summary read_result_fields(const nlohmann::json& json) {
    Summary summary;
    each_result_field(summary, [&](const char* name, auto& member) { json.at(name).get_to(member); });
    summary.shared_rows = json.value("shared_rows", 0);
    return summary;
}

}  // namespace

std::size_t ChipSummary::link_index(int noc, NocCoord from, Axis axis) const {
    const int tile = (noc * height() + from.y) * width() + from.x;
    return 2 * static_cast<std::size_t>(tile) + (axis == Axis::x ? 0 : 1);
}

std::string Summary::first_error() const {
    for (const FindingSummary& finding : findings) {
        if (finding.severity != "error") continue;
        const std::string message = finding.message.substr(0, finding.message.find('\n'));
        return InputError({finding.file, finding.line}, message + " [" + finding.code + "]").what();
    }
    return "";
}

Summary summarise(const nlohmann::json& result) {
    Summary summary = read_result_fields(result);
    summary.link_percent.resize(summary.chip.link_index(noc_count, {0, 0}, Axis::x));
    for (const auto& link : result.at("links")) {
        const NocCoord from{link.at("from").at(0), link.at("from").at(1)};
        const Axis axis = link.at("to").at(1) == from.y ? Axis::x : Axis::y;
        summary.link_percent.at(summary.chip.link_index(link.at("noc"), from, axis)) = load_percent(link);
    }
    for (const auto& channel : result.at("channels"))
        summary.channel_percent.push_back(load_percent(channel));
    return summary;
}

void to_json(nlohmann::json& json, const Summary& summary) {
    each_result_field(summary, [&](const char* name, const auto& member) { json[name] = member; });
    if (summary.own_counts) json.update(*summary.own_counts);
    json["shared_rows"] = summary.shared_rows;
    json["link_percent"] = summary.link_percent;
    json["channel_percent"] = summary.channel_percent;
}

void from_json(const nlohmann::json& json, Summary& summary) {
    summary = read_result_fields(json);
    json.at("link_percent").get_to(summary.link_percent);
    json.at("channel_percent").get_to(summary.channel_percent);
    if (summary.link_percent.size() != summary.chip.link_index(noc_count, {0, 0}, Axis::x)) {
        throw std::out_of_range("its link loads do not fit its chip");
    }
}

}  // namespace stripesim
