#include "sim/cases/case_workers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/cases/frozen_inputs.hpp"
#include "sim/cases/run_case.hpp"
#include "sim/document/snapshot.hpp"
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
Command worker_for(json request) {
    request["snapshot"] = snapshot_folder().string();
    std::string bytes;
    json::to_cbor(request, bytes);
    return own_command({"worker"}, bytes);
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
    for (const Case& task : cases) commands.push_back(worker_for({{"case", task}, {"method", method}}));
    run_workers(commands, pool,
                [&](std::size_t index, const ProcessResult& worker) { finished(index, outcome_of(worker)); });
}

void freeze_in_workers(const std::vector<Case>& cases, const PoolOptions& pool) {
    // Reading a case takes less time than starting a process.
    constexpr std::ptrdiff_t cases_for_a_worker = 16;
    std::vector<Command> commands;
    for (auto first = cases.begin(); first != cases.end();) {
        const auto last = first + std::min(cases_for_a_worker, cases.end() - first);
        commands.push_back(worker_for({{"freeze", std::vector(first, last)}}));
        first = last;
    }
    run_workers(commands, pool, [](std::size_t /*index*/, const ProcessResult& /*worker*/) {});
}

std::string serve_case(const std::string& request) {
    const json fields = json::from_cbor(request);
    use_snapshot(fields.at("snapshot").get<std::string>());
    if (fields.contains("freeze")) {
        for (const json& task : fields.at("freeze")) freeze_case(task.get<Case>());
        return "";
    }
    return naming_originals(
        json_line(run_case(fields.at("case").get<Case>(), fields.at("method").get<Method>())));
}

}  // namespace stripesim
