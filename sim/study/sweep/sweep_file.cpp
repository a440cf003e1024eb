#include "sim/study/sweep/sweep_file.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/gpu/gpu.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

using nlohmann::json;

Sweep sweep_of_cases(const json& fields) {
    Sweep sweep{fields.at("sweep"), fields.at("total"), fields.at("varied"), fields.at("metrics"), {}};
    sweep.inputs = fields.value("inputs", sweep.inputs);
    sweep.spreads_all = fields.value("spreads_all", false);
    for (const json& record : fields.at("cases")) {
        SweepCase entry{
            record.at("name"), record.at("file"), {}, record.get<Outcome>(), record.value("carried", false)};
        for (const json& setting : record.at("settings"))
            entry.settings.push_back(parse_setting(setting.get<std::string>()));
        if (record.at("index") >= sweep.total) throw std::out_of_range("a case's index is past the total");
        sweep.cases[record.at("index")] = std::move(entry);
    }
    return sweep;
}

Sweep sweep_of_run(const json& fields, const std::filesystem::path& file) {
    SweepCase entry{file.stem().string(), file.string(), {}};
    entry.outcome.summary = summarise(fields);
    keep_gpu_counts(entry.outcome.summary, fields);
    if (fields.contains("spread")) entry.outcome.spread = fields.at("spread").get<Spread>();
    for (const json& verdict : fields.value("expectations", json::array())) {
        if (!verdict.at("passed") && !verdict.at("note").get<std::string>().empty()) {
            entry.outcome.readings.push_back({0, verdict.at("note")});
        }
    }
    return {file.string(), 1, {}, {}, {{0, entry}}, {}, entry.outcome.spread.has_value()};
}

}  // namespace

std::string sweep_json(const Sweep& sweep, RankBy by) {
    std::map<const SweepCase*, std::size_t> index_of;
    for (const auto& [index, entry] : sweep.cases) index_of[&entry] = index;
    auto cases = json::array();
    for (const RankedCase& row : rank_cases(sweep, by)) {
        json& record = cases.emplace_back(row.entry->outcome);
        record["index"] = index_of.at(row.entry);
        record["name"] = row.entry->name;
        record["file"] = row.entry->file;
        auto& settings = record["settings"] = json::array();
        for (const Setting& setting : row.entry->settings)
            settings.push_back(setting.key + "=" + setting.value);
        if (row.entry->carried) record["carried"] = true;
        if (row.rank == 0) continue;
        record["rank"] = row.rank;
        record["speed_up"] = row.speed_up;
    }
    json fields = {{"format", json_format},  {"sweep", sweep.id},        {"total", sweep.total},
                   {"varied", sweep.varied}, {"metrics", sweep.metrics}, {"inputs", sweep.inputs}};
    if (sweep.spreads_all) fields["spreads_all"] = true;
    if (sweep.has_gpu()) fields["note"] = gpu_caveat;
    fields["cases"] = std::move(cases);
    return json_text(fields);
}

bool holds_results(const std::filesystem::path& file) {
    std::error_code error;
    return has_extension(file, ".json") ||
           (std::filesystem::is_regular_file(file, error) && std::ifstream(file).peek() == '{');
}

Sweep read_sweep(const std::filesystem::path& file) {
    const std::string text = read_file(file);
    try {
        const json fields = json::parse(text);
        if (fields.at("format") != json_format)
            throw std::out_of_range(fmt::format("its format is not {}", json_format));
        return fields.contains("cases") ? sweep_of_cases(fields) : sweep_of_run(fields, file);
    } catch (const std::exception& error) {
        throw InputError(
            {file.string()},
            fmt::format("this is not a whole result of exec, run, replay or compare ({})", error.what()));
    }
}

}  // namespace stripesim
