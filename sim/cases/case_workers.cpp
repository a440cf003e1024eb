#include "sim/cases/case_workers.hpp"

#include <nlohmann/json.hpp>

#include "sim/cases/run_case.hpp"
#include "sim/support/json_text.hpp"

namespace stripesim {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLocation, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setting, key, value, where)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Expectation, where, name, metric, buffer, equals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, file, settings, probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Method, stepping, check)

namespace {

/// Unlike JSON text, CBOR carries a path that is not UTF-8.
std::string encode_request(const Case& task, const Method& method) {
    std::string bytes;
    json::to_cbor({{"case", task}, {"method", method}}, bytes);
    return bytes;
}

Outcome outcome_of(const ProcessResult& worker) {
    const json reply = json::parse(worker.out, nullptr, false);
    if (worker.status == 0 && !reply.is_discarded()) return reply.get<Outcome>();
    Outcome outcome;
    outcome.failure = worker_failure(worker);
    return outcome;
}

}  // namespace

void to_json(json& json, const Outcome& outcome) {
    if (!outcome.failure.empty()) {
        json = {{"failure", outcome.failure}, {"bad_input", outcome.bad_input}};
        return;
    }
    json = outcome.summary;
    json["fingerprint"] = outcome.fingerprint;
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
    json.at("fingerprint").get_to(outcome.fingerprint);
    for (const auto& reading : json.at("readings")) {
        outcome.readings.push_back({std::nullopt, reading.at("note")});
        if (!reading.at("value").is_null()) outcome.readings.back().value = reading.at("value").get<double>();
    }
}

void run_cases(const std::vector<Case>& cases, const Method& method, const PoolOptions& pool,
               const std::function<void(std::size_t, Outcome)>& finished) {
    std::vector<Command> commands;
    commands.reserve(cases.size());
    for (const Case& task : cases) commands.push_back(own_command({"worker"}, encode_request(task, method)));
    run_workers(commands, pool,
                [&](std::size_t index, const ProcessResult& worker) { finished(index, outcome_of(worker)); });
}

std::string serve_case(const std::string& request) {
    const json fields = json::from_cbor(request);
    return json_line(run_case(fields.at("case").get<Case>(), fields.at("method").get<Method>()));
}

}  // namespace stripesim
