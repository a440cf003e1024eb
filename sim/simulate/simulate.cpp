#include "sim/simulate/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/checker/checker.hpp"
#include "sim/findings/faults.hpp"
#include "sim/findings/hangs.hpp"
#include "sim/place/place.hpp"
#include "sim/result/traffic_recorder.hpp"
#include "sim/simulate/watchdog.hpp"

namespace stripesim {
namespace {

/// The watchdog and the progress report get a turn after each slice.
constexpr Cycle run_slice_cycles = 4096;

std::optional<CycleSpan> planned_window(const Program& program) {
    if (!program.measure) return std::nullopt;
    const auto [warmup, length] = *program.measure;
    return CycleSpan{warmup, warmup + length};
}

std::optional<Access> sleeping_load(const Risc& risc) {
    if (risc.polled().empty()) return std::nullopt;
    return risc.polled().front().access;
}

RiscStatus status_of(const Machine::Runner& runner) {
    const Risc& risc = *runner.model;
    const bool spins = risc.probe() != nullptr && risc.probe()->verdict() == LoopProbe::Verdict::spinning;
    const std::optional<Access> poll = spins ? risc.probe()->polled() : sleeping_load(risc);
    RiscStatus status;
    status.site = {runner.launched, poll ? poll->pc : risc.hart().pc(), risc.hart().cycle()};
    status.returned = risc.state() == Risc::State::halted;
    status.blocked = spins || poll.has_value();
    status.endless_loop = risc.hart().endless_loop();
    status.waypoint = runner.recorder->waypoint();
    status.wait = runner.recorder->wait();
    if (status.wait) status.site = {runner.launched, status.wait->pc, status.wait->since};
    if (poll) status.polled = poll->address;
    return status;
}

class Simulation {
public:
    Simulation(const Program& program, const Binaries& binaries, const SimulateOptions& options,
               Findings& findings)
        : program_(program),
          options_(options),
          findings_(findings),
          window_(planned_window(program)),
          last_cycle_(window_ ? window_->end : program.max_cycles),
          machine_(program, binaries, options, last_cycle_),
          peek_([this](NocCoord tile, std::uint32_t address) { return machine_.peek(tile, address); }),
          traffic_(window_, options.timelines),
          watchdog_(program, machine_),
          history_(machine_.roster(), peek_) {
        machine_.chip().add_observer(traffic_);
        machine_.chip().add_observer(watchdog_);
        machine_.add_observer(history_);
        if (options.check) {
            checker_ = make_checker(program, machine_.roster(), peek_, findings);
            machine_.add_observer(*checker_);
        }
        for (TransferObserver* observer : options.observers) machine_.chip().add_observer(*observer);
    }

    void run(Result& result) {
        const Ending ending = run_to_end();
        explain(ending);
        collect(ending, result);
    }

private:
    Cycle now() { return machine_.chip().clock().now(); }
    Ending run_to_end();
    void run_slice();
    void explain(Ending ending);
    void explain_fault();
    Cycle stop_cycle(Ending ending);
    void collect(Ending ending, Result& result);

    const Program& program_;
    const SimulateOptions& options_;
    Findings& findings_;
    std::optional<CycleSpan> window_;
    Cycle last_cycle_;
    Machine machine_;
    Peek peek_;
    TrafficRecorder traffic_;
    Watchdog watchdog_;
    History history_;
    std::unique_ptr<KernelObserver> checker_;
    std::optional<Loads> loads_before_window_;
};

Ending Simulation::run_to_end() {
    while (true) {
        if (window_ && !loads_before_window_ && now() >= window_->start)
            loads_before_window_ = machine_.chip().loads();
        if (const auto ending = watchdog_.inspect(now())) return *ending;
        if (now() >= last_cycle_) {
            if (watchdog_.riscs_returned() == std::ssize(machine_.runners())) return Ending::returned;
            return window_ ? Ending::window_closed : Ending::cycle_limit;
        }
        run_slice();
        if (options_.progress) {
            options_.progress(
                {now(), static_cast<int>(machine_.runners().size()), watchdog_.riscs_returned()});
        }
    }
}

/// A slice starts at the next event, so that idle time costs nothing.
void Simulation::run_slice() {
    const Clock& clock = machine_.chip().clock();
    const Cycle idle = now() == 0 ? 0 : clock.cycle_at(sc_core::sc_time_to_pending_activity());
    const Cycle boundary = window_ && now() < window_->start ? window_->start : last_cycle_;
    sc_core::sc_start(clock.duration(std::min(idle + run_slice_cycles, boundary - now())));
}

void Simulation::explain(Ending ending) {
    if (ending == Ending::returned || ending == Ending::window_closed) return;
    if (ending == Ending::fault) return explain_fault();
    Standstill standstill{program_, machine_.roster(), history_, peek_, {}};
    for (const Machine::Runner& runner : machine_.runners()) standstill.riscs.push_back(status_of(runner));
    if (ending == Ending::hang) return report_hang(standstill, findings_);
    if (ending == Ending::no_exit) {
        return report_overrun(standstill, FindingCode::endless_loop,
                              {"this loop has no exit, so the kernel never returns",
                               "give the loop an end, or measure a steady rate with [measure]"},
                              findings_);
    }
    const char* what =
        ending == Ending::cycle_limit
            ? "the run is not over after {} cycles"
            : "the kernels have run over {} instructions since a transfer moved or one returned";
    report_overrun(
        standstill, FindingCode::cycle_limit,
        {what, "look for a loop that does not end; if the run really is this long, raise max_cycles"},
        findings_);
}

void Simulation::explain_fault() {
    for (const Machine::Runner& runner : machine_.runners()) {
        if (runner.model->state() != Risc::State::faulted) continue;
        const Site site{runner.launched, runner.model->hart().pc(), runner.model->hart().cycle()};
        if (const auto* fault = std::get_if<CoreFault>(&runner.model->fault())) {
            report_fault(program_, site, *fault, findings_);
        } else {
            report_fault(machine_.chip().floor_plan(), program_, site,
                         std::get<TransferFault>(runner.model->fault()), findings_);
        }
    }
}

/// A hang is noticed some time after it sets in.
Cycle Simulation::stop_cycle(Ending ending) {
    if (ending != Ending::hang) return now();
    Cycle last = watchdog_.last_move();
    for (const Machine::Runner& runner : machine_.runners())
        last = std::max(last, runner.model->hart().cycle());
    return std::min(last, last_cycle_);
}

void Simulation::collect(Ending ending, Result& result) {
    const Cycle stop = stop_cycle(ending);
    for (const Machine::Runner& runner : machine_.runners()) {
        RiscResult& risc =
            result.riscs.emplace_back(runner.recorder->finish(stop, sleeping_load(*runner.model)));
        risc.kernel = static_cast<int>(runner.launched->kernel->entry);
        result.span.start = result.riscs.size() == 1 ? risc.start : std::min(result.span.start, risc.start);
        result.span.end = std::max(result.span.end, risc.end);
    }
    traffic_.finish(result);
    result.loads = machine_.chip().loads();
    if (window_) {
        result.window = {window_->start, std::clamp(result.span.end, window_->start, window_->end)};
        result.loads = loads_between(loads_before_window_.value_or(result.loads), result.loads);
        if (ending == Ending::returned && result.window->length() == 0) {
            findings_.add(
                FindingCode::empty_window, {program_.file},
                {fmt::format("the kernels returned at cycle {}, within the {} cycles of warm-up, so no "
                             "rate was measured",
                             result.span.end, window_->start),
                 "make the kernels run for longer, shorten warmup_cycles, or remove [measure]"});
        }
    }
    result.prints = std::move(machine_.recording().prints);
    std::erase_if(result.prints, [stop](const Print& print) { return print.cycle > stop; });
    std::ranges::stable_sort(result.prints, {}, &Print::cycle);
    for (const std::string& name : options_.buffers)
        result.buffers[name] = machine_.read(find_buffer(program_, name));
    result.findings = findings_.sorted();
}

/// Nothing runs, so the buffers keep what they started with.
void refuse_launch(const Program& program, const LaunchFault& fault, const SimulateOptions& options,
                   Result& result) {
    Finding& finding = result.findings.emplace_back();
    finding.code = fault.code;
    finding.message = fault.message;
    finding.where = fault.where;
    finding.cores = {fault.core};
    finding.fix = "make the circular buffers or the L1 buffers smaller, or keep a buffer in DRAM";
    for (const std::string& name : options.buffers) {
        const Buffer& buffer = find_buffer(program, name);
        result.buffers[name].resize(buffer.size());
        read_initial(buffer, 0, result.buffers[name]);
    }
}

}  // namespace

Result simulate(const Program& program, const SimulateOptions& options) {
    return simulate(program, compile_kernels(program), options);
}

Result simulate(const Program& program, const Binaries& binaries, const SimulateOptions& options) {
    Findings findings(program);
    Result result;
    result.title = program.title;
    result.chip = program.chip;
    if (program.launch_fault) {
        refuse_launch(program, *program.launch_fault, options, result);
    } else {
        Simulation(program, binaries, options, findings).run(result);
    }
    return result;
}

}  // namespace stripesim
