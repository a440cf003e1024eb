#include "sim/study/score/predict_ops.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/process.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {
namespace {

using ExecWords = std::vector<std::string>;

ExecWords exec_words(const Experiment& experiment, const OpCall& op, const std::filesystem::path& python,
                     const Settings& chip_settings) {
    ExecWords words{"--no-check", "--chip", experiment.preset};
    for (const Settings* list : {&experiment.settings, &chip_settings}) {
        for (const Setting& setting : *list)
            words.insert(words.end(), {"--set", setting.key + "=" + setting.value});
    }
    words.insert(words.end(), {"--", python, data_folder() / "scenarios/ttnn/run_calls.py",
                               std::to_string(op.grid_columns), std::to_string(op.grid_rows)});
    return words;
}

nlohmann::json run_op_calls(const nlohmann::json& request) {
    const TempFolder folder;
    Command exec{std::filesystem::read_symlink("/proc/self/exe"),
                 {"exec", "--no-reuse", "--json", folder / "result.json"}};
    exec.arguments.insert(exec.arguments.end(), request.at("words").begin(), request.at("words").end());
    exec.input = request.at("calls");
    const ProcessResult ran = run_process(exec);
    nlohmann::json reply{{"cycles", nlohmann::json::array()}, {"status", ran.status}, {"messages", ran.err}};
    if (!std::filesystem::exists(folder / "result.json")) return reply;
    const auto result = nlohmann::json::parse(read_file(folder / "result.json"));
    for (const auto& launch : result.at("launches")) {
        if (launch.at("findings").empty()) reply["cycles"].push_back(launch.at("cycles"));
    }
    return reply;
}

}  // namespace

const Job ops_job{"ops", run_op_calls};

void predict_ops(std::vector<Measurement>& measurements, const std::filesystem::path& python,
                 const Settings& chip_settings, PoolOptions pool) {
    // Starting ttnn takes longer than most ops, so a family's calls on one card share a process.
    std::map<std::pair<std::string, ExecWords>, std::size_t> batch_of;
    std::vector<nlohmann::json> requests;
    std::vector<std::vector<Measurement*>> batches;
    for (Measurement& row : measurements) {
        if (!row.op) continue;
        const ExecWords words = exec_words(row.experiment, *row.op, python, chip_settings);
        const auto [batch, is_new] = batch_of.try_emplace({row.family, words}, batches.size());
        if (is_new) {
            requests.push_back({{"words", words}, {"calls", ""}});
            batches.emplace_back();
        }
        requests[batch->second]["calls"].get_ref<std::string&>() += row.op->call + '\n';
        batches[batch->second].push_back(&row);
    }
    pool.label = "Running ops";
    run_workers(
        ops_job, requests, pool,
        [&](std::size_t batch, const nlohmann::json& reply, const std::string& failure) {
            if (!failure.empty()) throw std::runtime_error(failure);
            const std::vector<Measurement*>& rows = batches[batch];
            const nlohmann::json& cycles = reply.at("cycles");
            if (reply.at("status") != 0) {
                throw InputError(rows[std::min(cycles.size(), rows.size() - 1)]->where,
                                 "this call failed:\n" + reply.at("messages").get<std::string>());
            }
            if (cycles.size() != rows.size()) {
                throw InputError(
                    rows.front()->where,
                    fmt::format("each call must launch one program, but the {} of this family launched {}",
                                rows.size(), cycles.size()));
            }
            for (std::size_t k = 0; k < rows.size(); ++k) rows[k]->predicted_cycles = cycles[k].get<double>();
        });
}

}  // namespace stripesim
