#include "sim/workers/pool.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <cstring>
#include <map>
#include <thread>

#include "sim/support/terminal.hpp"
#include "sim/workers/interrupt.hpp"

namespace stripesim {
namespace {

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Command own_command(std::vector<std::string> arguments, std::string input) {
    static const auto program = std::filesystem::read_symlink("/proc/self/exe");
    return {program, std::move(arguments), std::move(input)};
}

void run_workers(const std::vector<Command>& commands, const PoolOptions& options,
                 const std::function<void(std::size_t, const ProcessResult&)>& finished) {
    catch_interrupts();
    const auto jobs = static_cast<std::size_t>(options.jobs > 0 ? options.jobs : usable_cores());
    ProgressLine progress;
    std::map<std::size_t, Process> running;
    std::size_t started = 0;
    std::size_t done = 0;
    while (done < commands.size() && !interrupted()) {
        for (; running.size() < jobs && started < commands.size(); ++started) {
            running.try_emplace(started, commands[started]);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        for (auto worker = running.begin(); worker != running.end();) {
            const auto result = worker->second.poll();
            // A scheduler signals the workers along with us, and their cases have not failed.
            if (!result || (result->signal != 0 && interrupted())) {
                ++worker;
                continue;
            }
            finished(worker->first, *result);
            worker = running.erase(worker);
            ++done;
        }
        if (progress.due())
            progress.show(fmt::format("{}: {} of {} done", options.label, done, commands.size()));
    }
}

std::string worker_failure(const ProcessResult& result) {
    if (result.signal != 0) {
        return fmt::format("its worker process was ended by signal {} ({})", result.signal,
                           strsignal(result.signal));
    }
    const std::string message = result.err.substr(0, result.err.find_last_not_of('\n') + 1);
    return message.empty() ? fmt::format("its worker process exited with status {}", result.status) : message;
}

}  // namespace stripesim
