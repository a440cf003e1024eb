#include "sim/study/pool.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "sim/study/frozen_inputs.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/support/document/snapshot.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/process.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// Unlike JSON text, CBOR carries a path that is not UTF-8.
Command worker_for(const Job& job, const nlohmann::json& request) {
    static const auto program = std::filesystem::read_symlink("/proc/self/exe");
    std::string input;
    nlohmann::json::to_cbor(
        {{"job", job.name}, {"snapshot", snapshot_folder().string()}, {"request", request}}, input);
    return {program, {"worker"}, std::move(input)};
}

std::string worker_failure(const ProcessResult& result) {
    if (result.signal != 0) {
        return fmt::format("its worker process was ended by signal {} ({})", result.signal,
                           strsignal(result.signal));
    }
    const std::string message = result.err.substr(0, result.err.find_last_not_of('\n') + 1);
    return message.empty() ? fmt::format("its worker process exited with status {}", result.status) : message;
}

}  // namespace

void run_workers(const Job& job, const std::vector<nlohmann::json>& requests, const PoolOptions& options,
                 const Replied& replied) {
    catch_interrupts();
    const auto jobs = static_cast<std::size_t>(options.jobs > 0 ? options.jobs : usable_cores());
    ProgressLine progress;
    std::map<std::size_t, Process> running;
    std::size_t started = 0;
    std::size_t done = 0;
    while (done < requests.size() && !interrupted()) {
        for (; running.size() < jobs && started < requests.size(); ++started) {
            running.try_emplace(started, worker_for(job, requests[started]));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        for (auto worker = running.begin(); worker != running.end();) {
            const auto result = worker->second.poll();
            // A scheduler signals the workers along with us, and their cases have not failed.
            if (!result || (result->signal != 0 && interrupted())) {
                ++worker;
                continue;
            }
            const auto reply = nlohmann::json::parse(result->out, nullptr, false);
            replied(worker->first, reply,
                    result->status == 0 && !reply.is_discarded() ? "" : worker_failure(*result));
            worker = running.erase(worker);
            ++done;
        }
        if (progress.due())
            progress.show(fmt::format("{}: {} of {} done", options.label, done, requests.size()));
    }
}

std::string serve_request(const std::string& input, const std::vector<Job>& jobs) {
    const auto message = nlohmann::json::from_cbor(input);
    const auto job = std::ranges::find(jobs, message.at("job").get<std::string>(), &Job::name);
    if (job == jobs.end()) throw InputError("a worker has no such job");
    use_snapshot(message.at("snapshot").get<std::string>());
    return naming_originals(json_line(job->serve(message.at("request"))));
}

}  // namespace stripesim
