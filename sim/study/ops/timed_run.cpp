#include "sim/study/ops/timed_run.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/report/json/op_json.hpp"
#include "sim/report/json/result_json.hpp"

namespace stripesim {
namespace {

/// The fields of a result are at depth 1, and those of its launches and findings at depth 3.
bool is_compared(int depth, nlohmann::json::parse_event_t event, const nlohmann::json& parsed) {
    constexpr std::array<std::string_view, 12> fields{"format", "untimed",       "title",    "chip",
                                                      "ns",     "window_cycles", "launches", "name",
                                                      "op",     "bottleneck",    "findings", "severity"};
    return event != nlohmann::json::parse_event_t::key || (depth != 1 && depth != 3) ||
           std::ranges::count(fields, parsed.get_ref<const std::string&>()) > 0;
}

TimedLaunch timed_launch(const nlohmann::json& fields, const char* name_field) {
    return {fields.at(name_field), op_of_json(fields.value("op", nlohmann::json::object())), fields.at("ns"),
            fields.at("bottleneck").at("kind")};
}

}  // namespace

std::optional<TimedRun> read_timed_run(const std::string& file) try {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
    const auto fields = nlohmann::json::parse(std::ifstream(file), is_compared);
    if (fields.at("format") != json_format) return std::nullopt;
    if (fields.contains("untimed"))
        throw InputError({file}, "this run was --untimed, so it has no times to compare");
    TimedRun run{file,
                 fields.at("chip").at("name"),
                 fields.contains("launches"),
                 fields.value("window_cycles", 0.0) > 0,
                 fields.at("ns"),
                 {}};
    if (run.is_program) {
        for (const nlohmann::json& launch : fields.at("launches"))
            run.launches.push_back(timed_launch(launch, "name"));
    } else {
        run.launches.push_back(timed_launch(fields, "title"));
    }
    for (const nlohmann::json& finding : fields.at("findings"))
        run.errors += finding.at("severity") == "error" ? 1 : 0;
    return run;
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
}

}  // namespace stripesim
