#include "sim/observe/findings/hangs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stripesim {
namespace {

using RiscIds = std::vector<std::uint32_t>;

/// The RISCs that are stuck for one reason, on however many cores.
struct Cause {
    FindingCode code = FindingCode::hang;
    /// One for each time that the cause occurs.
    RiscIds roots;
    RiscIds at_fault;
    RiscIds behind;
};

class HangReport {
public:
    HangReport(const Standstill& standstill, const Findings& findings) : riscs_(standstill.riscs) {
        for (const RiscStatus& status : riscs_) {
            stalls_.push_back(status.blocked ? diagnose_stall(standstill, status, findings) : Stall{});
            if (!status.returned) stuck_.push_back(status.site.risc->id);
        }
    }

    const RiscIds& stuck() const { return stuck_; }
    void report(Findings& findings) const;
    /// A line for each set of these RISCs that stand at one place in one kernel.
    std::string list(const RiscIds& ids, const std::string& prefix) const;

private:
    const Site& site(std::uint32_t id) const { return riscs_[id].site; }
    RiscIds follow_waits(std::uint32_t id) const;
    std::vector<Cause> causes() const;
    Explanation explain(const Cause& cause) const;
    std::string doing(std::uint32_t id) const;

    const std::vector<RiscStatus>& riscs_;
    std::vector<Stall> stalls_;
    RiscIds stuck_;
};

/// Where the chain of waits from a RISC ends: in one that waits for no other, or in a cycle.
RiscIds HangReport::follow_waits(std::uint32_t id) const {
    // The coprocessor's threads wait for each other in any kernel, so the mistake is more likely in another
    // wait.
    const auto order = [this](std::uint32_t each) {
        return std::pair(riscs_[each].thread.has_value(), each);
    };
    RiscIds chain{id};
    while (const LaunchedRisc* awaited = stalls_[chain.back()].awaited) {
        if (const auto again = std::ranges::find(chain, awaited->id); again != chain.end()) {
            chain.erase(chain.begin(), again);
            std::rotate(chain.begin(), std::ranges::min_element(chain, {}, order), chain.end());
            return chain;
        }
        chain.push_back(awaited->id);
    }
    return {chain.back()};
}

std::vector<Cause> HangReport::causes() const {
    std::vector<Cause> causes;
    for (const std::uint32_t id : stuck_) {
        const RiscIds end = follow_waits(id);
        const FindingCode code = end.size() > 1 ? FindingCode::deadlock : stalls_[end[0]].code;
        auto cause = std::ranges::find_if(causes, [&](const Cause& known) {
            return known.code == code && site(known.roots[0]).line() == site(end[0]).line();
        });
        if (cause == causes.end()) cause = causes.insert(cause, {code, {end[0]}, {}, {}});
        if (std::ranges::count(cause->roots, end[0]) == 0) cause->roots.push_back(end[0]);
        (std::ranges::count(end, id) > 0 ? cause->at_fault : cause->behind).push_back(id);
    }
    return causes;
}

std::string HangReport::doing(std::uint32_t id) const {
    const std::string& waypoint = riscs_[id].waypoint;
    return (riscs_[id].blocked ? stalls_[id].what : "is running") +
           (waypoint.empty() ? "" : " (last waypoint " + waypoint + ")");
}

std::string HangReport::list(const RiscIds& ids, const std::string& prefix) const {
    std::vector<std::pair<std::uint32_t, std::int64_t>> groups;
    for (const std::uint32_t id : ids) {
        const auto group = std::ranges::find_if(groups, [&](const auto& known) {
            const Site& first = site(known.first);
            return first.risc->kernel == site(id).risc->kernel &&
                   first.risc->binary == site(id).risc->binary && first.line() == site(id).line();
        });
        if (group == groups.end()) {
            groups.emplace_back(id, 0);
        } else {
            ++group->second;
        }
    }
    std::string text;
    for (const auto& [id, others] : groups) {
        const std::string call = site(id).call("");
        text += fmt::format("\n{}{}{}, {}at {}, {}", prefix, site(id).risc->name(),
                            others > 0 ? fmt::format(" (and {} alike)", others) : "",
                            call.empty() ? "" : "in " + call + " ", site(id).short_line(), doing(id));
    }
    return text;
}

Explanation HangReport::explain(const Cause& cause) const {
    const std::uint32_t root = cause.roots[0];
    const Stall& stall = stalls_[root];
    const std::string behind = list(cause.behind, "stuck behind it: ");
    if (cause.code == FindingCode::deadlock) {
        return {"these RISCs wait for each other, each for the next:" + list(follow_waits(root), "") + behind,
                "have one of them push, pop or signal before it waits, or enlarge the circular buffer"};
    }
    std::string message =
        fmt::format("{} {}: {}{}", site(root).call("the kernel"), doing(root), stall.why, behind);
    if (stall.unknown_party) {
        RiscIds others = stuck_;
        std::erase_if(others, [&](std::uint32_t id) {
            return std::ranges::count(cause.at_fault, id) + std::ranges::count(cause.behind, id) > 0;
        });
        message += list(others, "also stuck, and perhaps due to signal it: ");
    }
    return {message, stall.fix};
}

void HangReport::report(Findings& findings) const {
    for (const Cause& cause : causes()) {
        std::vector<Site> sites;
        for (const std::uint32_t id : cause.roots) sites.push_back(site(id));
        const Stall& stall = stalls_[cause.roots[0]];
        const Site other = stall.awaited != nullptr ? site(stall.awaited->id) : stall.other;
        findings.add_fatal(cause.code, sites, other, explain(cause));
    }
}

}  // namespace

void report_hang(const Standstill& standstill, Findings& findings) {
    HangReport(standstill, findings).report(findings);
}

void report_overrun(const Standstill& standstill, FindingCode code, Explanation explanation,
                    Findings& findings) {
    const HangReport report(standstill, findings);
    const auto suspicion = [](const RiscStatus& status) {
        if (status.returned) return 0;
        return status.endless_loop ? 3 : status.blocked ? 1 : 2;
    };
    const auto site_of = [](const RiscStatus& status) {
        return Site{status.site.risc, status.endless_loop.value_or(status.site.pc), status.site.cycle};
    };
    const Site suspect = site_of(*std::ranges::max_element(standstill.riscs, {}, suspicion));
    std::vector<Site> sites{suspect};
    for (const RiscStatus& status : standstill.riscs) {
        if (!status.returned && site_of(status).line() == suspect.line()) sites.push_back(site_of(status));
    }
    explanation.message += report.list(report.stuck(), "");
    findings.add_fatal(code, sites, {}, std::move(explanation));
}

}  // namespace stripesim
