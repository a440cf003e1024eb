#include "sim/observe/time_ledger.hpp"

#include <algorithm>

namespace stripesim {
namespace {

using LineTotals = std::map<std::pair<SourceLocation, Activity>, Cycle>;

/// A wait is charged to the line of its load, though its loop may have other lines, and a core may have run
/// past the end. Either leaves a line in debt, which the lines after it pay: first the running ones.
void settle_debts(LineTotals& totals) {
    Cycle debt = 0;
    for (int pass = 0; pass < 3; ++pass) {
        for (auto& [key, cycles] : totals) {
            if (key.second != Activity::running && pass < 2) continue;
            cycles -= debt;
            debt = std::max<Cycle>(0, -cycles);
            cycles += debt;
        }
    }
}

}  // namespace

void TimeLedger::begin(const Profile& profile) {
    *this = TimeLedger(most_spans_);
    before_ = profile;
}

void TimeLedger::add_wait(std::uint32_t pc, Activity activity, Cycle start, Cycle end) {
    if (pc != open_.pc || activity != open_.activity || start > open_.end) {
        const Cycle from = std::max(start, open_.end);
        commit();
        open_ = {pc, activity, from, from};
    }
    open_.end = std::max(open_.end, end);
}

void TimeLedger::commit() {
    if (open_.end == open_.start) return;
    waited_[{open_.pc, open_.activity}] += open_.end - open_.start;
    series_.add(static_cast<std::size_t>(open_.activity), open_.start, open_.end,
                static_cast<double>(open_.end - open_.start));
    if (spans_.size() < most_spans_) spans_.push_back(open_);
}

void TimeLedger::close(const Site& last, const Profile& profile, RiscResult& result) {
    if (!before_) return;
    open_.end = std::max(open_.start, std::min(open_.end, result.end));
    commit();
    result.waited = series_;
    const auto line_of = [&](std::uint32_t pc) -> const SourceLocation& {
        return last.risc->place(pc).where;
    };
    LineTotals totals;
    auto running = totals.end();
    for (const auto& [pc, total] : profile) {
        const auto before = before_->find(pc);
        const Cycle cycles = total - (before == before_->end() ? 0 : before->second);
        if (cycles == 0) continue;
        const SourceLocation& line = line_of(pc);
        if (running == totals.end() || running->first.first != line)
            running = totals.try_emplace({line, Activity::running}).first;
        running->second += cycles;
    }
    totals[{line_of(last.pc), Activity::running}] += result.end - last.cycle;
    for (const auto& [key, cycles] : waited_) {
        totals[{line_of(key.first), key.second}] += cycles;
        totals[{line_of(key.first), Activity::running}] -= cycles;
    }
    settle_debts(totals);
    std::erase_if(totals, [](const auto& total) { return total.second == 0; });

    for (const auto& [key, cycles] : totals) result.lines.push_back({key.first, key.second, cycles});
    for (const Span& span : spans_) {
        if (span.start >= result.end) break;
        const auto line = totals.find({line_of(span.pc), span.activity});
        const auto index = line == totals.end() ? -1 : static_cast<int>(std::distance(totals.begin(), line));
        result.waits.push_back({span.activity, span.start, std::min(span.end, result.end), index});
    }
}

}  // namespace stripesim
