#include "sim/observe/findings/findings.hpp"

#include <algorithm>
#include <utility>

#include "sim/support/names.hpp"

namespace stripesim {
namespace {

FindingCode allowable_code(const std::string& name, const SourceLocation& where) {
    std::vector<std::string> allowable;
    for (std::size_t index = 0; index < finding_kinds().size(); ++index) {
        const auto code = static_cast<FindingCode>(index);
        if (!ends_run(code)) allowable.emplace_back(kind_of(code).code);
        if (!same_name(kind_of(code).code, name)) continue;
        if (ends_run(code)) throw InputError(where, "'" + name + "' ends a run, so it cannot be allowed");
        return code;
    }
    throw InputError(where, "no finding has the code '" + name + "'. " + suggest_name(name, allowable));
}

Finding blank_finding(FindingCode code, const SourceLocation& where) {
    return {kind_of(code).severity, std::string(kind_of(code).code), "", where};
}

}  // namespace

void require_allowable(const std::vector<std::string>& codes, const SourceLocation& where) {
    for (const std::string& code : codes) allowable_code(code, where);
}

Findings::Findings(const LaunchSetup& setup) : allowed_(finding_kinds().size()) {
    for (const std::string& name : setup.allowed_findings) {
        allowed_[static_cast<std::size_t>(allowable_code(name, setup.allowed_findings_where))] = true;
    }
}

bool Findings::is_news(FindingCode code, const Site& site) {
    const auto index = static_cast<std::size_t>(code);
    return !allowed_[index] && seen_.insert(index << 56U | site.key()).second;
}

std::pair<Finding*, bool> Findings::join(FindingCode code, const Site& site, const Site& other) {
    const auto [entry, is_new] = by_line_.try_emplace({code, site.line()}, findings_.size());
    if (is_new) {
        Finding& finding = findings_.emplace_back(blank_finding(code, site.line()));
        finding.processor = site.risc->processor;
        finding.cycle = site.cycle_in_launch();
        if (other) finding.other = other.line();
    }
    Finding& finding = findings_[entry->second];
    if (std::ranges::count(finding.cores, site.risc->core) == 0) finding.cores.push_back(site.risc->core);
    return {&finding, is_new};
}

void Findings::describe(Finding& finding, Explanation explanation) {
    finding.message = std::move(explanation.message);
    finding.fix = std::move(explanation.fix);
}

void Findings::escalate(FindingCode code, const Site& site, Explanation explanation) {
    if (is_allowed(code)) return;
    Finding& finding = *join(code, site, {}).first;
    if (std::exchange(finding.severity, Severity::error) != Severity::error)
        describe(finding, std::move(explanation));
}

bool Findings::has_other_error_at(const Site& site, FindingCode code) const {
    return std::ranges::any_of(findings_, [code, line = site.line()](const Finding& finding) {
        return finding.severity == Severity::error && finding.where == line &&
               finding.code != kind_of(code).code;
    });
}

void Findings::add_fatal(FindingCode code, const std::vector<Site>& sites, const Site& other,
                         Explanation explanation) {
    const Site& first = sites.front();
    Finding& finding = *join(code, first, other).first;
    describe(finding, std::move(explanation));
    finding.processor = first.risc->processor;
    finding.cycle = first.cycle_in_launch();
    if (other) finding.other = other.line();
    std::iter_swap(finding.cores.begin(), std::ranges::find(finding.cores, first.risc->core));
    for (const Site& site : sites) join(code, site, other);
}

void Findings::add(FindingCode code, const SourceLocation& where, const Explanation& explanation) {
    if (allowed_[static_cast<std::size_t>(code)]) return;
    describe(findings_.emplace_back(blank_finding(code, where)), explanation);
}

const Finding* Findings::find(FindingCode code, LogicalCoord core) const {
    const auto found = std::ranges::find_if(findings_, [&](const Finding& finding) {
        return finding.code == kind_of(code).code && std::ranges::count(finding.cores, core) > 0;
    });
    return found == findings_.end() ? nullptr : &*found;
}

std::vector<Finding> Findings::sorted() const {
    std::vector<Finding> sorted = findings_;
    std::ranges::stable_sort(sorted, {}, &Finding::severity);
    return sorted;
}

}  // namespace stripesim
