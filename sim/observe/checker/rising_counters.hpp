#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/observe/checker/race_report.hpp"

namespace stripesim {

/// A word may rise while it is being sent, if each place that can get the newer value early is to get it
/// anyway, and no data is meant to come first.
class RisingCounters {
public:
    RisingCounters(CheckContext& context, RaceReport& report)
        : context_(context), report_(report), last_data_(context.roster.all().size()) {}

    /// Takes the source of each write.
    void sent(const Use& write);
    /// Whether a store to the source of a write in flight does no harm, as far as can be told yet.
    bool excuses(const Use& write, const Use& store);
    void finish();

private:
    /// The latest write of a word to one place, and a store that it may have met.
    struct Copy {
        Use write;
        std::optional<Use> store;
    };
    struct Counter {
        std::uint32_t value = 0;
        std::vector<Copy> copies;
    };

    void blame(const Copy& copy);

    CheckContext& context_;
    RaceReport& report_;
    std::map<std::pair<NocCoord, std::uint64_t>, Counter> counters_;
    /// By RISC, the id of its latest write of more than a signal.
    std::vector<std::uint64_t> last_data_;
};

}  // namespace stripesim
