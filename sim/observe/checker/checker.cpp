#include "sim/observe/checker/checker.hpp"

#include <fmt/format.h>

#include "sim/observe/checker/barriers.hpp"
#include "sim/observe/checker/command_rules.hpp"
#include "sim/observe/checker/compute_rules.hpp"
#include "sim/observe/checker/endpoint_rules.hpp"
#include "sim/observe/checker/memory_rules.hpp"
#include "sim/observe/checker/semaphores.hpp"
#include "sim/observe/checker/store_order.hpp"

namespace stripesim {
namespace {

/// Hands what the models report to the rules that it concerns.
class Checker : public KernelObserver {
public:
    Checker(const LaunchSetup& setup, const Roster& roster, Peek peek, Findings& findings)
        : context_{setup, roster, std::move(peek), findings, {setup, roster.floor_plan()}, Ordering(roster)} {
    }

    void cb_tested(const CbTest& test) override { cbs_.tested(test); }
    void cb_moved(const CbMove& move) override;
    void word_tested(const WordTest& test) override;
    void counter_tested(const CounterTest& test) override { barriers_.tested(test); }
    bool accessed(const LaunchedRisc& risc, std::span<const LineAccess> accesses) override;
    void storing_to_niu(const Site& site, const Access& access, std::uint32_t value) override;
    void coprocessor_did(const Site& site, const coprocessor::Deed& deed) override {
        compute_.did(site, deed);
    }
    void misaligned(const Site& site, const Access& access, bool store) override {
        memory_.misaligned(site, access, store);
    }
    void stale_load(const Site& site, std::uint32_t address) override { memory_.stale_load(site, address); }
    void returned(const Site& site) override;
    void finish() override;
    void marker(const Site& site, abi::Marker marker, const MarkerCall& call) override;
    void assert_failed(const Site& site, std::string_view condition) override;

    void issued(const Transfer& transfer) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;
    void completed(const Transfer& transfer, Cycle /*now*/) override { sent_.erase(transfer.id); }

private:
    struct Sent {
        Use far_end;
        VectorClock clock;
        Origin origin = 0;
    };

    Use end_of(const Transfer& transfer, Role role);
    void issue_read(const Transfer& transfer);
    void enter_source(const Transfer& read, const Use& from);
    void land_read(const Transfer& read);
    void issue_write(const Transfer& transfer);
    void enter(Space space, const Use& use, const VectorClock& clock);
    bool is_l1(std::uint64_t address) const { return address < context_.setup.chip.tensix.l1_bytes; }

    CheckContext context_;
    Races races_{context_};
    Semaphores semaphores_{context_, races_};
    CbRules cbs_{context_, races_};
    ComputeRules compute_{context_, cbs_, races_.overlaps()};
    MemoryRules memory_{context_};
    StoreOrder stores_{context_};
    CommandRules commands_{context_};
    NocRules noc_{context_, races_.report()};
    Barriers barriers_{context_, noc_};
    EndpointRules endpoints_{context_.roster.floor_plan(), context_.findings};

    /// By RISC. What it sends afterwards is firmware's.
    std::vector<bool> has_returned_ = std::vector<bool>(context_.roster.all().size());
    /// Writes and atomics in flight, by id.
    std::unordered_map<std::uint64_t, Sent> sent_;
};

void Checker::marker(const Site& site, abi::Marker marker, const MarkerCall& call) {
    if (marker == abi::Marker::runtime_arg)
        memory_.check_argument(site, call.operand(0), call.operand(1) != 0);
    if (marker == abi::Marker::multicast_receivers) noc_.expect_receivers(*site.risc, call.operand(1));
}

void Checker::cb_moved(const CbMove& move) {
    if (move.site.risc->drives_thread && move.side == CbSide::producer) compute_.pushing(*move.site.risc);
    cbs_.moved(move);
}

void Checker::word_tested(const WordTest& test) {
    if (test.site.risc->drives_thread) return;
    const Use load{test.site, test.address, test.address + 4};
    memory_.check_touch(load, test.origin);
    stores_.touched(load);
    semaphores_.tested(test);
}

void Checker::returned(const Site& site) {
    has_returned_[site.risc->id] = true;
    noc_.returned(site);
    commands_.returned(site);
}

void Checker::finish() {
    races_.counters().finish();
    cbs_.finish();
}

bool Checker::accessed(const LaunchedRisc& risc, std::span<const LineAccess> accesses) {
    bool synchronised = false;
    const VectorClock& clock = context_.ordering.clock(risc);
    for (LineAccess access : accesses) {
        const Use use = use_of(risc, access, clock.own());
        if (!access.store) stores_.touched(use);
        if (context_.setup.layout.api_words.holds(static_cast<std::uint32_t>(use.begin))) {
            if (access.store) noc_.shares_counts(risc);
            continue;
        }
        memory_.check_touch(use, access.origin);
        // A compute kernel's RISCs pass pages among themselves through their mailboxes, which are not
        // followed.
        if (risc.drives_thread) {
            cbs_.peeked(risc, use);
            continue;
        }
        const Code* code = risc.code_at(access.pc);
        const bool atomic =
            code != nullptr && code->instructions()[code->index_of(access.pc)].op == Op::atomic;
        if (!atomic) access.bytes = races_.touch(risc, access);
        if (access.bytes == 0) {
            cbs_.used(context_.map.space_of(risc.tile), use, clock);
            if (access.store) stores_.touched(use);
        } else {
            semaphores_.touch(risc, access, atomic);
            synchronised = true;
        }
    }
    return synchronised;
}

void Checker::storing_to_niu(const Site& site, const Access& access, std::uint32_t value) {
    const std::uint32_t offset = access.address - niu::base_address;
    if (offset % niu::noc_stride == niu::layout_of(context_.setup.chip.niu.registers).clear_outstanding)
        return barriers_.cleared(site.risc->tile, static_cast<int>(offset / niu::noc_stride), value);
    commands_.storing(site, access, value);
}

void Checker::assert_failed(const Site& site, std::string_view condition) {
    context_.findings.add(FindingCode::assert_failed, site, [&] {
        return Explanation{
            fmt::format("this does not hold: {}", condition),
            "a card checks it only with the watcher on, and otherwise goes on, as this run did"};
    });
}

Use Checker::end_of(const Transfer& transfer, Role role) {
    const bool is_near = role == Role::read_into || role == Role::write_from;
    const std::uint64_t address = is_near ? transfer.local_address : transfer.remote_address;
    const Site site = context_.roster.site_of(transfer);
    const Lane lane{static_cast<std::uint8_t>(transfer.noc), transfer.vc, transfer.transaction_id,
                    transfer.posted, transfer.static_vc || transfer.linked};
    const auto remote = static_cast<std::uint16_t>(context_.roster.floor_plan().index(transfer.remote));
    return {site,
            address,
            address + transfer.bytes,
            context_.ordering.clock(*site.risc).own(),
            role,
            lane,
            remote,
            transfer.multicast.has_value(),
            is_near ? static_cast<std::uint32_t>(transfer.remote_address) : transfer.local_address,
            transfer.id};
}

void Checker::issued(const Transfer& transfer) {
    const Site site = context_.roster.site_of(transfer);
    if (!site || has_returned_[site.risc->id]) return;
    commands_.issued(site, transfer);
    barriers_.issued(site, transfer);
    memory_.check_alignment(site, transfer);
    endpoints_.issued(site, transfer);
    if (transfer.kind == TransferKind::read) {
        issue_read(transfer);
    } else {
        issue_write(transfer);
    }
}

void Checker::issue_read(const Transfer& transfer) {
    const Use from = end_of(transfer, Role::read_from);
    const Use into = end_of(transfer, Role::read_into);
    const Space remote = context_.map.space_of(transfer.remote);
    const Space local = context_.map.space_of(transfer.local);
    const VectorClock& clock = context_.ordering.clock(*from.site.risc);
    context_.ordering.issued(from);
    noc_.issued(transfer, into);
    memory_.check_bounds(remote, from, commands_.starting().target);
    memory_.check_bounds(local, into, commands_.starting().returns);
    if (remote == local) stores_.sent(from);
    enter_source(transfer, from);
    cbs_.used(remote, from, clock);
    enter(local, into, clock);
}

void Checker::enter(Space space, const Use& use, const VectorClock& clock) {
    races_.add(space, use, clock);
    cbs_.used(space, use, clock);
}

void Checker::enter_source(const Transfer& read, const Use& from) {
    const Space space = context_.map.space_of(read.remote);
    // Below that are the zeros, the arguments and the semaphores.
    const bool is_data =
        context_.map.is_dram(space) || (from.begin >= memory_.firmware_end() &&
                                        !semaphores_.is_semaphore(read.remote, from.begin, from.end));
    if (is_data) races_.add(space, from, context_.ordering.clock(*from.site.risc));
}

void Checker::land_read(const Transfer& read) {
    const bool from_l1 = !context_.map.is_dram(context_.map.space_of(read.remote));
    const bool may_poll = read.bytes <= Races::flag_read_bytes;
    if (!from_l1 && !may_poll) return;
    const Use from = end_of(read, Role::read_from);
    // It may have seen a flag that was set after its issue.
    if (may_poll) enter_source(read, from);
    if (from_l1) semaphores_.fetched(read.remote, from);
}

void Checker::issue_write(const Transfer& transfer) {
    const bool adds = transfer.kind == TransferKind::atomic_increment;
    const bool has_source = transfer.kind == TransferKind::write;
    const Use into = end_of(transfer, adds ? Role::increment : Role::write_into);
    const Use from = end_of(transfer, Role::write_from);
    VectorClock& clock = context_.ordering.clock(*from.site.risc);
    context_.ordering.issued(into);
    noc_.issued(transfer, adds ? into : from);
    if (has_source) {
        const Space local = context_.map.space_of(transfer.local);
        memory_.check_bounds(local, from, commands_.starting().target);
        stores_.sent(from);
        races_.counters().sent(from);
        enter(local, from, clock);
    }
    const bool signals = transfer.bytes <= abi::semaphore_stride;
    sent_.emplace(transfer.id, Sent{into, signals ? context_.ordering.hand_over(from.site) : clock.publish(),
                                    has_source ? commands_.starting().returns : commands_.starting().target});
}

/// A write is entered when it lands, because only then is it known which tiles a multicast reaches.
void Checker::landed(const Transfer& transfer, NocCoord tile, Cycle /*now*/) {
    if (!context_.roster.site_of(transfer)) return;
    if (transfer.kind == TransferKind::read) return land_read(transfer);
    const auto found = sent_.find(transfer.id);
    if (found == sent_.end()) return;
    const Sent& sent = found->second;
    Use use = sent.far_end;
    use.remote = static_cast<std::uint16_t>(context_.roster.floor_plan().index(tile));
    const Space space = context_.map.space_of(tile);
    memory_.check_bounds(space, use, sent.origin);
    if (context_.map.is_dram(space)) return races_.add(space, use, sent.clock);

    const bool onto_itself =
        transfer.kind == TransferKind::write && tile == transfer.local && use.begin == transfer.local_address;
    if (onto_itself || !is_l1(use.begin)) return;
    if (use.role == Role::increment) semaphores_.declare(tile, static_cast<std::uint32_t>(use.begin));
    if (use.role != Role::increment && !semaphores_.is_semaphore(tile, use.begin, use.end))
        enter(space, use, sent.clock);
    semaphores_.landed(tile, use, sent.clock);
}

}  // namespace

std::unique_ptr<KernelObserver> make_checker(const LaunchSetup& setup, const Roster& roster, Peek peek,
                                             Findings& findings) {
    return std::make_unique<Checker>(setup, roster, std::move(peek), findings);
}

}  // namespace stripesim
