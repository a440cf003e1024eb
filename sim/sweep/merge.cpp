#include "sim/sweep/merge.hpp"

#include <algorithm>

#include "sim/support/digest.hpp"

namespace stripesim {
namespace {

bool can_join(const Sweep& one, const Sweep& other) {
    return one.id == other.id && std::ranges::all_of(other.cases, [&](const auto& numbered) {
               const auto twin = one.cases.find(numbered.first);
               if (twin == one.cases.end()) return true;
               const Outcome& ours = twin->second.outcome;
               const Outcome& theirs = numbered.second.outcome;
               return !ours.failure.empty() || !theirs.failure.empty() ||
                      ours.fingerprint == theirs.fingerprint;
           });
}

std::vector<SweepPart> join_shards(const std::vector<SweepPart>& parts) {
    std::vector<SweepPart> wholes;
    for (const SweepPart& part : parts) {
        const auto whole = std::ranges::find_if(
            wholes, [&](const SweepPart& known) { return can_join(known.sweep, part.sweep); });
        if (whole == wholes.end()) {
            wholes.push_back(part);
            continue;
        }
        for (const auto& [index, entry] : part.sweep.cases) {
            if (entry.outcome.failure.empty() || !whole->sweep.cases.contains(index))
                whole->sweep.cases[index] = entry;
        }
    }
    return wholes;
}

}  // namespace

Sweep merge_sweeps(const std::vector<SweepPart>& parts) {
    const std::vector<SweepPart> wholes = join_shards(parts);
    if (wholes.size() == 1) return wholes.front().sweep;
    Sweep merged;
    merged.metrics = wholes.front().sweep.metrics;
    for (const auto& [origin, sweep] : wholes) {
        if (sweep.metrics != merged.metrics) {
            throw InputError(origin + " and " + wholes.front().origin +
                             " were run with different --metric options");
        }
        for (const auto& [index, entry] : sweep.cases) {
            SweepCase& copy = merged.cases[merged.total + index] = entry;
            if (copy.name != origin) copy.name = origin + ": " + copy.name;
        }
        for (const std::string& key : sweep.varied) {
            if (std::ranges::count(merged.varied, key) == 0) merged.varied.push_back(key);
        }
        merged.id = digest(merged.id + origin + sweep.id);
        merged.total += sweep.total;
    }
    return merged;
}

}  // namespace stripesim
