#include "sim/observe/launch_watch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/tensix/risc.hpp"
#include "sim/observe/checker/checker.hpp"
#include "sim/observe/findings/faults.hpp"
#include "sim/observe/findings/hangs.hpp"
#include "sim/observe/findings/load_limits.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_timeline_spans = 2'000'000;

std::optional<CycleSpan> planned_window(const LaunchSetup& setup, Cycle begin) {
    if (!setup.measure) return std::nullopt;
    const auto [warmup, length] = *setup.measure;
    return CycleSpan{begin + warmup, begin + warmup + length};
}

}  // namespace

LaunchWatch::LaunchWatch(Session& session, const LaunchSetup& setup, const WatchOptions& options,
                         std::vector<LaunchedRisc> riscs)
    : session_(session),
      setup_(setup),
      options_(options),
      findings_(setup),
      begin_(session.now()),
      window_(planned_window(setup, begin_)),
      last_cycle_(window_ ? window_->end : begin_ + setup.max_cycles),
      roster_(session.chip(), std::move(riscs)),
      peek_([&session](NocCoord tile, std::uint32_t address) {
          return session.host().peek(tile, address).value_or(0);
      }),
      traffic_(window_, options.timelines),
      watchdog_(setup, roster_.all(), begin_),
      history_(roster_, peek_),
      checker_(options.check ? make_checker(setup, roster_, peek_, findings_) : nullptr),
      loads_before_(session.chip().loads()),
      audience_{setup, peek_, {}, options.check} {
    if (options.timelines && !roster_.all().empty())
        recording_.most_spans = most_timeline_spans / roster_.all().size();
    recording_.observers.push_back(&history_);
    if (checker_) recording_.observers.push_back(checker_.get());
    audience_.observers = recording_.observers;
    if (checker_) check_load_limits(setup, roster_, findings_);
    for (TransferObserver* observer : transfer_observers()) session.chip().add_observer(*observer);
    for (const LaunchedRisc& risc : roster_.all()) {
        RiscRecorder& recorder = recorders_.emplace_back(risc, session.host(), recording_);
        recorder.connect(risc, audience_);
        session.chip().observe(risc.tile, risc.processor, &recorder);
    }
}

LaunchWatch::~LaunchWatch() {
    for (const LaunchedRisc& risc : roster_.all())
        session_.chip().observe(risc.tile, risc.processor, nullptr);
    for (TransferObserver* observer : transfer_observers()) session_.chip().remove_observer(*observer);
}

std::vector<TransferObserver*> LaunchWatch::transfer_observers() {
    std::vector<TransferObserver*> observers{&traffic_, &watchdog_};
    observers.insert(observers.end(), recording_.observers.begin(), recording_.observers.end());
    observers.insert(observers.end(), options_.observers.begin(), options_.observers.end());
    return observers;
}

void LaunchWatch::advance(Cycle until) {
    if (ending_) return;
    session_.chip().advance(until, [this] {
        ending_ = watchdog_.inspect(session_.now());
        if (options_.progress)
            options_.progress(
                {session_.now(), static_cast<int>(recorders_.size()), watchdog_.riscs_returned()});
        return !ending_;
    });
}

void LaunchWatch::run_to(Cycle cycles) {
    const Cycle until = std::min(begin_ + cycles, last_cycle_);
    if (window_ && session_.now() < window_->start && window_->start <= until) {
        advance(window_->start);
        loads_before_ = session_.chip().loads();
    }
    advance(until);
}

Launch LaunchWatch::finish() {
    run_to(last_cycle_ - begin_);
    if (!ending_) ending_ = watchdog_.inspect(session_.now());
    Ending ending = ending_.value_or(window_ ? Ending::window_closed : Ending::cycle_limit);
    if (watchdog_.riscs_returned() == std::ssize(recorders_)) ending = Ending::returned;
    if (checker_) checker_->finish();
    explain(ending);
    return collect(ending);
}

void LaunchWatch::explain(Ending ending) {
    if (ending == Ending::returned || ending == Ending::window_closed) return;
    if (ending == Ending::fault) return explain_fault();

    Standstill standstill{setup_, history_, peek_, {}};
    for (const RiscRecorder& recorder : recorders_)
        standstill.riscs.push_back(recorder.status(ending == Ending::hang));
    if (ending == Ending::hang) return report_hang(standstill, findings_);
    if (ending == Ending::no_exit) {
        return report_overrun(standstill, FindingCode::endless_loop,
                              {"this loop has no exit, so the kernel never returns",
                               "give the loop an end, or measure a steady rate with [measure]"},
                              findings_);
    }
    const std::string what =
        ending == Ending::cycle_limit
            ? fmt::format("the run is not over after {} cycles", with_commas(setup_.max_cycles))
            : fmt::format("the kernels have run over {} instructions since a transfer moved or one returned",
                          with_commas(static_cast<std::int64_t>(most_quiet_instructions(setup_))));
    report_overrun(
        standstill, FindingCode::cycle_limit,
        {what, "look for a loop that does not end; if the run really is this long, raise max_cycles"},
        findings_);
}

void LaunchWatch::explain_fault() {
    for (const LaunchedRisc& risc : roster_.all()) {
        if (risc.model->state() != Risc::State::faulted) continue;
        const Site site{&risc, risc.model->hart()->pc(), risc.model->hart()->cycle()};
        report_fault(session_.floor_plan(), setup_, site, risc.model->fault(), findings_);
    }
}

/// A hang is noticed some time after it sets in.
Cycle LaunchWatch::stop_cycle(Ending ending) const {
    if (ending != Ending::hang) return session_.now();
    Cycle last = watchdog_.last_move();
    for (const LaunchedRisc& risc : roster_.all()) last = std::max(last, risc.model->hart()->cycle());
    return std::min(last, last_cycle_);
}

Launch LaunchWatch::collect(Ending ending) {
    Launch launch(setup_.chip);
    launch.title = setup_.title;
    const Cycle stop = stop_cycle(ending);
    for (RiscRecorder& recorder : recorders_) {
        const RiscResult& risc = launch.riscs.emplace_back(recorder.finish(stop));
        launch.span.start = launch.riscs.size() == 1 ? risc.start : std::min(launch.span.start, risc.start);
        launch.span.end = std::max(launch.span.end, risc.end);
    }
    traffic_.finish(launch);
    launch.loads = loads_between(loads_before_, session_.chip().loads());
    if (window_) {
        launch.window = {window_->start, std::clamp(launch.span.end, window_->start, window_->end)};
        if (ending == Ending::returned && launch.window->length() == 0) {
            findings_.add(
                FindingCode::empty_window, {setup_.file},
                {fmt::format("the kernels returned at cycle {}, within the {} cycles of warm-up, so no "
                             "rate was measured",
                             launch.span.end, window_->start - begin_),
                 "make the kernels run for longer, shorten warmup_cycles, or remove [measure]"});
        }
    }
    launch.prints = std::move(recording_.prints);
    std::erase_if(launch.prints, [stop](const Print& print) { return print.cycle > stop; });
    std::ranges::stable_sort(launch.prints, {}, &Print::cycle);
    launch.findings = findings_.sorted();
    launch.analyse();
    return launch;
}

}  // namespace stripesim
