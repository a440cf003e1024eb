#include "sim/observe/checker/overlaps.hpp"

#include <fmt/core.h>

#include "sim/observe/checker/wording.hpp"

namespace stripesim {
namespace {

constexpr std::size_t contests_kept = 8;
constexpr const char* overlap_fix = "put a barrier between them, or give each its own bytes";

}  // namespace

std::string Overlaps::describe(Space space, const Use& old, const Use& next) const {
    return fmt::format("{} bytes of {} that the {} {} may still be filling, so either may land last",
                       action(next),
                       context_.map.describe(space, std::max(old.begin, next.begin), next.site.risc->tile),
                       actor(old), old.site.seen_from(next.site.risc));
}

/// Both copy the same bytes, or both copy firmware's zeros.
bool Overlaps::carry_the_same(const Use& old, const Use& next) const {
    const auto source = [&](const Use& use) {
        return use.role == Role::read_into ? context_.map.space_of(context_.map.tile_of(use.remote))
                                           : context_.map.space_of(use.site.risc->tile);
    };
    const auto is_zeros = [&](const Use& use) {
        return !context_.map.is_dram(source(use)) && use.other_end != 0 &&
               use.other_end < context_.setup.chip.tensix.firmware_end;
    };
    return (is_zeros(old) && is_zeros(next)) ||
           (source(old) == source(next) && old.other_end - old.begin == next.other_end - next.begin);
}

void Overlaps::add(Space space, const Use& old, const Use& next) {
    if (report_.is_blamed(old) || context_.findings.is_allowed(FindingCode::overlapping_transfers)) return;
    context_.findings.add(FindingCode::overlapping_transfers, next.site, old.site, [&] {
        return Explanation{
            describe(space, old, next),
            std::string(overlap_fix) + "; if the data does not matter, allow overlapping-transfers"};
    });
    if (carry_the_same(old, next)) return;
    std::vector<Contest>& contests = contested_[space];
    if (contests.size() == contests_kept) contests.erase(contests.begin());
    contests.push_back({old, next});
}

void Overlaps::used(Space space, const Use& use) {
    const auto contests = contested_.find(space);
    if (contests == contested_.end() || !(reads_memory(use.role) || changes_memory(use.role))) return;
    std::erase_if(contests->second, [&](const Contest& contest) {
        if (!use.overlaps(contest.old) || !use.overlaps(contest.next)) return false;
        if (!reads_memory(use.role)) return true;
        context_.findings.escalate(
            FindingCode::overlapping_transfers, contest.next.site,
            {fmt::format("{}\nthe {} {} then {} them", describe(space, contest.old, contest.next), actor(use),
                         use.site.seen_from(contest.next.site.risc), verb_of(use.role)),
             overlap_fix});
        return true;
    });
    if (contests->second.empty()) contested_.erase(contests);
}

}  // namespace stripesim
