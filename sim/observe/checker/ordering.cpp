#include "sim/observe/checker/ordering.hpp"

#include <algorithm>

namespace stripesim {
namespace {

constexpr std::size_t request_vcs = 8;
constexpr std::size_t hand_overs_kept = 64;

}  // namespace

Ordering::Ordering(const Roster& roster) : riscs_(roster.all().size()) {
    std::map<NocCoord, std::uint32_t> homes;
    for (const LaunchedRisc& risc : roster.all()) {
        const std::uint32_t home = homes.try_emplace(risc.tile, homes.size()).first->second;
        RiscState& state = riscs_[risc.id];
        state.slot = home * processor_count + static_cast<std::uint32_t>(risc.processor);
        state.clock = VectorClock(state.slot);
        state.waiters.push_back(&state);
        for (const Processor processor : {Processor::brisc, Processor::ncrisc}) {
            const LaunchedRisc* other = roster.at(risc.tile, processor);
            if (other != nullptr && other != &risc) {
                state.waiters.push_back(&riscs_[other->id]);
            }
        }
    }
    issued_end_.resize(homes.size() * noc_count);
    lanes_.resize(issued_end_.size() * request_vcs);
}

std::size_t Ordering::niu_of(const LaunchedRisc& risc, std::uint32_t noc) const {
    return std::size_t{riscs_[risc.id].slot} / processor_count * noc_count + noc;
}

std::size_t Ordering::lane_of(const Use& use) const {
    return niu_of(*use.site.risc, use.lane.noc) * request_vcs + use.lane.vc;
}

void Ordering::issued(const Use& far_end) {
    issued_end_[niu_of(*far_end.site.risc, far_end.lane.noc)] = far_end.id + 1;
    Paths& paths = lanes_[lane_of(far_end)];
    if (!far_end.lane.in_order || far_end.multicast) return;
    if (far_end.role != Role::write_into && !paths.contains(far_end.remote)) return;

    Path& path = paths[far_end.remote];
    const auto same_kind = std::ranges::find_if(path.latest, [&](const Use& use) {
        return use.role == far_end.role && use.lane == far_end.lane && use.site.risc == far_end.site.risc;
    });
    (same_kind == path.latest.end() ? path.latest.emplace_back() : *same_kind) = far_end;
    std::vector<Path*>& mixed = riscs_[far_end.site.risc->id].mixed_paths;
    if (path.latest.size() > 1 && std::ranges::count(mixed, &path) == 0) mixed.push_back(&path);
}

void Ordering::passed_barrier(const Site& site, abi::Barrier kind, std::uint32_t noc,
                              std::uint32_t transaction_id) {
    if (noc >= noc_count || transaction_id >= transaction_ids || kind > abi::Barrier::writes_flushed_with_id)
        return;
    RiscState& risc = riscs_[site.risc->id];
    BarriersPassed& barriers = risc.barriers[noc];
    const std::uint64_t end = issued_end_[niu_of(*site.risc, noc)];
    Milestones& milestones = kind == abi::Barrier::writes_flushed_with_id ? barriers.flushed[transaction_id]
                             : kind >= abi::Barrier::reads_with_id
                                 ? barriers.answered[transaction_id]
                                 : barriers.plain[static_cast<std::size_t>(kind)];
    milestones.add(end, risc.clock.own());

    std::erase_if(risc.mixed_paths, [&](Path* path) {
        const Use& newest = *std::ranges::max_element(path->latest, {}, &Use::id);
        for (const Use& use : path->latest) {
            if (use.site.risc != site.risc || !is_covered(use, risc.barriers[use.lane.noc], risc.clock.own()))
                continue;
            witness(*path, risc, use);
            if (&use == &newest) return true;
        }
        return false;
    });
}

void Ordering::note_barrier(const Site& site) {
    riscs_[site.risc->id].last_barrier = {
        site, std::max(issued_end_[niu_of(*site.risc, 0)], issued_end_[niu_of(*site.risc, 1)])};
}

VectorClock Ordering::hand_over(const Site& site) {
    RiscState& risc = riscs_[site.risc->id];
    if (risc.hand_overs.size() == 2 * hand_overs_kept)
        risc.hand_overs.erase(risc.hand_overs.begin(), risc.hand_overs.begin() + hand_overs_kept);
    risc.hand_overs.emplace_back(risc.clock.own(), site);
    return risc.clock.publish();
}

Site Ordering::hand_over_after(const Use& use, const VectorClock& clock) const {
    const RiscState& risc = riscs_[use.site.risc->id];
    for (auto each = risc.hand_overs.rbegin(); each != risc.hand_overs.rend() && each->first >= use.epoch;
         ++each) {
        if (each->first <= clock.at(risc.slot) && each->second.cycle > use.site.cycle) return each->second;
    }
    return {};
}

void Ordering::saw_arrive(const LaunchedRisc& witness, const Use& far_end) {
    if (far_end.lane.in_order)
        Ordering::witness(lanes_[lane_of(far_end)][far_end.remote], riscs_[witness.id], far_end);
}

void Ordering::witness(Path& path, const RiscState& risc, const Use& use) {
    auto known = std::ranges::find(path.witnesses, risc.slot, &std::pair<std::uint32_t, Milestones>::first);
    if (known == path.witnesses.end()) known = path.witnesses.emplace(known, risc.slot, Milestones{});
    known->second.add(use.id + 1, risc.clock.own());
}

bool Ordering::is_covered(const Use& use, const BarriersPassed& barriers, Epoch epoch) {
    const auto by = [&](abi::Barrier kind) {
        return barriers.plain[static_cast<std::size_t>(kind)].cover(use.id, epoch);
    };
    const bool is_read = use.role == Role::read_from || use.role == Role::read_into;
    const abi::Barrier answered = is_read                       ? abi::Barrier::reads
                                  : use.role == Role::increment ? abi::Barrier::atomics
                                                                : abi::Barrier::writes;
    const std::uint8_t id = use.lane.transaction_id;
    if (!use.lane.posted && (by(answered) || barriers.answered[id].cover(use.id, epoch))) return true;
    if (use.role != Role::write_from) return false;
    return by(use.lane.posted ? abi::Barrier::posted_writes_flushed : abi::Barrier::writes_flushed) ||
           barriers.flushed[id].cover(use.id, epoch);
}

bool Ordering::is_witnessed(const Path& path, const Use& use, const VectorClock& clock) {
    return std::ranges::any_of(path.witnesses, [&](const auto& witness) {
        return witness.second.cover(use.id, clock.at(witness.first));
    });
}

bool Ordering::is_complete(const Use& use, const VectorClock& clock) const {
    for (const RiscState* waiter : riscs_[use.site.risc->id].waiters) {
        if (is_covered(use, waiter->barriers[use.lane.noc], clock.at(waiter->slot))) return true;
    }
    // A later packet can overtake a read's answer, but not a write.
    if (!use.lane.in_order || use.role == Role::read_from || use.role == Role::read_into) return false;
    const Paths& paths = lanes_[lane_of(use)];
    if (use.role == Role::write_from) {
        // Packets leave on a VC in order, wherever they go.
        return std::ranges::any_of(paths,
                                   [&](const auto& path) { return is_witnessed(path.second, use, clock); });
    }
    const auto path = paths.find(use.remote);
    return path != paths.end() && is_witnessed(path->second, use, clock);
}

bool Ordering::arrives_before(const Use& first, const Use& second) const {
    const auto is_far_end = [](Role role) { return role == Role::write_into || role == Role::increment; };
    return is_far_end(first.role) && (is_far_end(second.role) || second.role == Role::read_from) &&
           first.id < second.id && first.lane.in_order && second.lane.in_order &&
           first.remote == second.remote && lane_of(first) == lane_of(second);
}

}  // namespace stripesim
