#include "sim/study/case_workers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/gpu/gpu.hpp"
#include "sim/study/frozen_inputs.hpp"
#include "sim/study/run_case.hpp"
#include "sim/study/spread.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/files.hpp"

namespace stripesim {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLocation, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setting, key, value, where)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Expectation, where, name, metric, buffer, equals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, file, settings, probes, seed, relief)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Method, stepping, check)

void to_json(json& json, const Outcome& outcome) {
    if (!outcome.failure.empty()) {
        json = {{"failure", outcome.failure}, {"bad_input", outcome.bad_input}};
        return;
    }
    json = outcome.summary;
    json["fingerprint"] = outcome.fingerprint;
    if (outcome.spread) json["spread"] = *outcome.spread;
    auto& readings = json["readings"] = json::array();
    for (const Reading& reading : outcome.readings) {
        readings.push_back({{"value", nullptr}, {"note", reading.note}});
        if (reading.value) readings.back()["value"] = *reading.value;
    }
}

void from_json(const json& json, Outcome& outcome) {
    if (json.contains("failure")) {
        json.at("failure").get_to(outcome.failure);
        json.at("bad_input").get_to(outcome.bad_input);
        return;
    }
    json.get_to(outcome.summary);
    keep_gpu_counts(outcome.summary, json);
    json.at("fingerprint").get_to(outcome.fingerprint);
    if (json.contains("spread")) outcome.spread = json.at("spread").get<Spread>();
    for (const auto& reading : json.at("readings")) {
        outcome.readings.push_back({std::nullopt, reading.at("note")});
        if (!reading.at("value").is_null()) outcome.readings.back().value = reading.at("value").get<double>();
    }
}

const Job case_job{"case", [](const json& request) -> json {
                       return run_case(request.at("case").get<Case>(), request.at("method").get<Method>());
                   }};

const Job freeze_job{"freeze", [](const json& request) -> json {
                         for (const json& task : request) freeze_case(task.get<Case>());
                         return nullptr;
                     }};

void run_cases(const std::vector<Case>& cases, const Method& method, const PoolOptions& pool,
               const std::function<void(std::size_t, Outcome)>& finished) {
    std::vector<json> requests;
    requests.reserve(cases.size());
    for (const Case& task : cases) requests.push_back({{"case", task}, {"method", method}});
    run_workers(case_job, requests, pool,
                [&](std::size_t index, const json& reply, const std::string& failure) {
                    Outcome outcome;
                    outcome.failure = failure;
                    if (failure.empty()) reply.get_to(outcome);
                    finished(index, std::move(outcome));
                });
}

void freeze_inputs_of(const std::vector<Case>& cases, PoolOptions pool) {
    // Reading a case takes less time than starting a process.
    constexpr std::size_t cases_for_a_worker = 16;
    std::vector<json> requests((cases.size() + cases_for_a_worker - 1) / cases_for_a_worker);
    for (std::size_t index = 0; index < cases.size(); ++index)
        requests[index / cases_for_a_worker].push_back(cases[index]);
    pool.label = "Reading the inputs";
    run_workers(freeze_job, requests, pool,
                [](std::size_t /*index*/, const json& /*reply*/, const std::string& /*failure*/) {});
    seal_snapshot();
    for (const auto& file : snapshot_originals()) note_read(file);
}

}  // namespace stripesim
