#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "sim/machine/launch_setup.hpp"
#include "sim/observe/findings/codes.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

struct Explanation {
    std::string message;
    std::string fix;
};

/// Throws `InputError` for a code that does not exist, or one that ends a run.
void require_allowable(const std::vector<std::string>& codes, const SourceLocation& where);

/// Gathers a run's findings. One mistake is one finding, however many cores make it and however often.
class Findings {
public:
    /// Throws `InputError` if the program allows a code that does not exist, or one that ends a run.
    explicit Findings(const LaunchSetup& setup);

    /// Calls `explain` only for a mistake that is new, as a loop can repeat one millions of times.
    template <class Explain>
    void add(FindingCode code, const Site& site, const Site& other, Explain explain) {
        if (!is_news(code, site)) return;
        if (const auto [finding, is_new] = join(code, site, other); is_new) describe(*finding, explain());
    }

    template <class Explain>
    void add(FindingCode code, const Site& site, Explain explain) {
        add(code, site, Site{}, explain);
    }

    /// Makes a warning that has been added into an error, with a new explanation.
    void escalate(FindingCode code, const Site& site, Explanation explanation);
    bool is_allowed(FindingCode code) const { return allowed_[static_cast<std::size_t>(code)]; }
    bool has_other_error_at(const Site& site, FindingCode code) const;

    /// For what ended the run, which cannot be allowed. It says more than an earlier finding about these
    /// lines.
    void add_fatal(FindingCode code, const std::vector<Site>& sites, const Site& other,
                   Explanation explanation);
    /// For a finding about the scenario, and not about any RISC.
    void add(FindingCode code, const SourceLocation& where, const Explanation& explanation);

    /// The first finding so far with this code on this core, or null.
    const Finding* find(FindingCode code, LogicalCoord core) const;
    /// Errors first, and otherwise in the order in which they were found.
    std::vector<Finding> sorted() const;

private:
    bool is_news(FindingCode code, const Site& site);
    /// Adds the site's core to the finding about its line, and says whether that is new.
    std::pair<Finding*, bool> join(FindingCode code, const Site& site, const Site& other);
    static void describe(Finding& finding, Explanation explanation);

    std::vector<bool> allowed_;
    std::unordered_set<std::uint64_t> seen_;
    std::map<std::pair<FindingCode, SourceLocation>, std::size_t> by_line_;
    std::vector<Finding> findings_;
};

}  // namespace stripesim
