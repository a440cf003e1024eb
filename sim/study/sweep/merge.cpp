#include "sim/study/sweep/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "sim/support/system/digest.hpp"

namespace stripesim {
namespace {

std::optional<std::string> differing_input(const Sweep& one, const Sweep& other) {
    for (const auto& [name, contents] : one.inputs) {
        const auto twin = other.inputs.find(name);
        if (twin != other.inputs.end() && twin->second != contents) return name;
    }
    return std::nullopt;
}

const SweepCase* twin_in(const Sweep& sweep, const std::pair<const std::size_t, SweepCase>& numbered) {
    const auto twin = sweep.cases.find(numbered.first);
    return twin == sweep.cases.end() || twin->second.carried || numbered.second.carried ? nullptr
                                                                                        : &twin->second;
}

bool can_join(const Sweep& one, const Sweep& other) {
    return one.id == other.id && !differing_input(one, other) &&
           std::ranges::all_of(other.cases, [&](const auto& numbered) {
               const SweepCase* twin = twin_in(one, numbered);
               const Outcome& theirs = numbered.second.outcome;
               return twin == nullptr || !twin->outcome.failure.empty() || !theirs.failure.empty() ||
                      twin->outcome.fingerprint == theirs.fingerprint;
           });
}

void join(Sweep& whole, const Sweep& shard) {
    whole.inputs.insert(shard.inputs.begin(), shard.inputs.end());
    whole.spreads_all |= shard.spreads_all;
    std::set<std::string> carried;
    for (const auto& [index, entry] : whole.cases) {
        if (entry.carried) carried.insert(identity_of(entry));
    }
    for (const auto& [index, entry] : shard.cases) {
        if (entry.carried) {
            if (!carried.contains(identity_of(entry))) whole.carry(entry);
        } else if (entry.outcome.failure.empty() || !whole.cases.contains(index)) {
            whole.cases[index] = entry;
        }
    }
}

/// With no case in common they are not a before and an after, and one ranking would mix two versions.
void refuse_mixed_shards(const SweepPart& one, const SweepPart& other) {
    const auto input = differing_input(one.sweep, other.sweep);
    const auto is_shared = [&](const auto& numbered) { return twin_in(one.sweep, numbered) != nullptr; };
    if (one.sweep.id != other.sweep.id || !input || std::ranges::any_of(other.sweep.cases, is_shared)) return;
    throw InputError(
        fmt::format("{} and {} are shards of one sweep, but {} was not the same for both. Run the "
                    "one that is out of date again",
                    one.origin, other.origin, *input));
}

std::vector<SweepPart> join_shards(const std::vector<SweepPart>& parts) {
    std::vector<SweepPart> wholes;
    for (const SweepPart& part : parts) {
        const auto whole = std::ranges::find_if(
            wholes, [&](const SweepPart& known) { return can_join(known.sweep, part.sweep); });
        if (whole == wholes.end()) {
            wholes.push_back(part);
        } else {
            join(whole->sweep, part.sweep);
        }
    }
    for (auto one = wholes.begin(); one != wholes.end(); ++one) {
        for (auto other = one + 1; other != wholes.end(); ++other) refuse_mixed_shards(*one, *other);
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
        merged.spreads_all |= sweep.spreads_all;
        merged.total += sweep.total;
    }
    return merged;
}

}  // namespace stripesim
