#include "sim/study/score/predict.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "sim/presets/presets.hpp"
#include "sim/replay/replay.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/study/score/error_summary.hpp"
#include "sim/support/data_folder.hpp"

namespace stripesim {
namespace {

/// Most experiments take less time than starting a process does.
constexpr std::size_t batch_size = 32;

/// If a row moves more than `most_bytes`, gives it a shorter run of the same traffic, whose cycles are scaled
/// up. That has fewer transactions, and then shorter ones, but at least one whole packet for each pair of
/// cores.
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

double timed_cycles(const Launch& launch, const Experiment& experiment) {
    std::vector<double> cycles;
    Cycle first_start = never;
    for (const RiscResult& risc : launch.riscs) {
        const Cycle zone = risc.zones.at("timed").cycles;
        cycles.push_back(static_cast<double>(zone));
        first_start = std::min(first_start, risc.end - zone);
    }
    switch (experiment.timing) {
        case Timing::one_risc: return cycles.at(experiment.risc);
        case Timing::first_start_to_last_end: return static_cast<double>(launch.span.end - first_start);
        default: return quantile(cycles, 0.5);
    }
}

double predict(Experiment experiment) {
    if (std::filesystem::path(experiment.file).has_extension()) {
        const ChipSpec chip = load_chip(experiment.preset, experiment.settings);
        return static_cast<double>(replay(read_trace(experiment.file), chip).cycles());
    }
    experiment.settings.push_back({"board", experiment.preset});
    const auto file = data_folder() / "scenarios/silicon/tenstorrent" / (experiment.file + ".toml");
    SimulateOptions options;
    options.check = false;
    const Launch launch = simulate(place(load_scenario(file, experiment.settings)), options);
    if (launch.has_errors()) throw InputError(launch.findings.front().message);
    return timed_cycles(launch, experiment);
}

nlohmann::json request_for(const Experiment& experiment, const Settings& chip_settings,
                           const std::string& where) {
    auto settings = nlohmann::json::array();
    for (const Settings* list : {&experiment.settings, &chip_settings}) {
        for (const Setting& setting : *list)
            settings.push_back(nlohmann::json::array({setting.key, setting.value}));
    }
    return {where, experiment.file, experiment.preset, settings, experiment.timing, experiment.risc};
}

}  // namespace

const Job experiments_job{"experiments", [](const nlohmann::json& request) {
                              auto reply = nlohmann::json::array();
                              for (const auto& entry : request) {
                                  Experiment experiment{entry[1], entry[2], {}, entry[4], entry[5]};
                                  for (const auto& setting : entry[3])
                                      experiment.settings.push_back({setting[0], setting[1]});
                                  try {
                                      reply.push_back(predict(experiment));
                                  } catch (const InputError& error) {
                                      reply.push_back(entry[0].get<std::string>() + ": " + error.what());
                                  }
                              }
                              return reply;
                          }};

void predict_all(std::vector<Measurement>& measurements, const Settings& chip_settings, double most_bytes,
                 const PoolOptions& pool) {
    std::map<std::string, std::uint32_t> packet_bytes;
    // Rows that come to the same experiment share one run of it.
    std::map<nlohmann::json, std::size_t> run_of;
    std::vector<std::vector<Measurement*>> runs;
    for (Measurement& measurement : measurements) {
        if (measurement.op) continue;
        const std::string& preset = measurement.experiment.preset;
        if (!packet_bytes.contains(preset)) packet_bytes[preset] = load_chip(preset).noc.packet_bytes;
        choose_window(measurement, most_bytes, packet_bytes[preset]);
        const auto [run, is_new] =
            run_of.emplace(request_for(measurement.experiment, chip_settings, ""), runs.size());
        if (is_new) runs.emplace_back();
        runs[run->second].push_back(&measurement);
    }

    // Neighbouring rows cost about the same, so dealing them out evens the batches.
    const std::size_t batches = (runs.size() + batch_size - 1) / batch_size;
    std::vector<nlohmann::json> requests(batches);
    for (std::size_t batch = 0; batch < batches; ++batch) {
        for (std::size_t index = batch; index < runs.size(); index += batches) {
            const Measurement& first = *runs[index].front();
            requests[batch].push_back(request_for(first.experiment, chip_settings, to_string(first.where)));
        }
    }
    run_workers(experiments_job, requests, pool,
                [&](std::size_t batch, const nlohmann::json& reply, const std::string& failure) {
                    if (!failure.empty()) throw std::runtime_error(failure);
                    for (std::size_t index = batch; const auto& cycles : reply) {
                        if (cycles.is_string()) throw InputError(cycles.get<std::string>());
                        for (Measurement* row : runs[index])
                            row->predicted_cycles = cycles.get<double>() * row->scale;
                        index += batches;
                    }
                });
}

}  // namespace stripesim
