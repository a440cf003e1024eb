#include "sim/observe/checker/checker.hpp"

#include <fmt/format.h>

#include "models/niu/registers.hpp"
#include "sim/observe/checker/cb_rules.hpp"
#include "sim/observe/checker/endpoint_rules.hpp"
#include "sim/observe/checker/memory_rules.hpp"
#include "sim/observe/checker/noc_rules.hpp"
#include "sim/observe/checker/semaphores.hpp"

namespace stripesim {
namespace {

/// The origins of the two addresses in a command buffer.
struct CommandOrigins {
    Origin target = 0;
    Origin returns = 0;
};

/// Hands what the models report to the rules that it concerns.
class Checker : public KernelObserver {
public:
    Checker(const LaunchSetup& setup, const Roster& roster, Peek peek, Findings& findings)
        : context_{setup, roster, std::move(peek), findings, {setup, roster.floor_plan()}, Ordering(roster)},
          commands_(roster.all().size()) {}

    void marker(const Site& site, abi::Marker marker, const MarkerCall& call) override;
    bool accessed(const LaunchedRisc& risc, std::span<const LineAccess> accesses) override;
    void storing_to_niu(const LaunchedRisc& risc, const Access& access) override;
    void misaligned(const Site& site, const Access& access, bool store) override {
        memory_.misaligned(site, access, store);
    }
    void assert_failed(const Site& site, std::string_view condition) override;

    void issued(const Transfer& transfer) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;
    void completed(const Transfer& transfer, Cycle now) override;

private:
    struct Sent {
        Use far_end;
        VectorClock clock;
        Origin origin = 0;
    };

    Use use_of(const Transfer& transfer, Role role, std::uint64_t address);
    void end_barrier(const Site& site, abi::Barrier kind, std::uint32_t noc, std::uint32_t transaction_id);
    void issue_read(const Transfer& transfer);
    void enter_source(const Transfer& read, const Use& from);
    void land_read(const Transfer& read);
    void issue_write(const Transfer& transfer);
    bool is_l1(std::uint64_t address) const { return address < context_.setup.chip.tensix.l1_bytes; }

    CheckContext context_;
    Races races_{context_};
    Semaphores semaphores_{context_, races_};
    CbRules cbs_{context_, races_};
    MemoryRules memory_{context_};
    NocRules noc_{context_, races_.report()};
    EndpointRules endpoints_{context_.roster.floor_plan(), context_.findings};

    /// By RISC, NoC and command buffer; and those of the command that is being started.
    std::vector<std::array<CommandOrigins, std::size_t{noc_count} * niu::command_buffers>> commands_;
    CommandOrigins starting_;
    /// Writes and atomics in flight, by id.
    std::unordered_map<std::uint64_t, Sent> sent_;
};

void Checker::marker(const Site& site, abi::Marker marker, const MarkerCall& call) {
    using enum abi::Marker;
    const std::uint32_t first = call.operand(0);
    const std::uint32_t second = call.operand(1);
    const std::uint32_t third = call.operand(2);
    switch (marker) {
        case kernel_return: return noc_.returned(site);
        case runtime_arg: return memory_.check_argument(site, first, second != 0);
        case cb_reserve_begin:
        case cb_wait_begin: return cbs_.ask({site, first, second});
        case cb_reserve_end: return cbs_.grant(CbRules::producer, {site, first, second, third});
        case cb_wait_end: return cbs_.grant(CbRules::consumer, {site, first, second, third});
        case cb_push: return cbs_.hand_over(CbRules::producer, {site, first, second, third});
        case cb_pop: return cbs_.hand_over(CbRules::consumer, {site, first, second, third});
        case barrier_end: return end_barrier(site, static_cast<abi::Barrier>(first), second, third);
        case semaphore_wait_begin: return semaphores_.begin_wait(site, first);
        case semaphore_wait_end: return semaphores_.end_wait(site, first, second, third != 0);
        case semaphore_set: return semaphores_.declare(site.risc->tile, first);
        case multicast_receivers: return noc_.expect_receivers(*site.risc, second);
        default: return;
    }
}

void Checker::end_barrier(const Site& site, abi::Barrier kind, std::uint32_t noc,
                          std::uint32_t transaction_id) {
    if (!noc_.passed_early(*site.risc, kind, noc, transaction_id)) {
        context_.ordering.passed_barrier(site, kind, noc, transaction_id);
    }
    context_.ordering.note_barrier(site);
}

bool Checker::accessed(const LaunchedRisc& risc, std::span<const LineAccess> accesses) {
    bool synchronised = false;
    for (LineAccess access : accesses) {
        if (access.line - abi::shared_counters_base < abi::shared_counters_bytes) continue;
        memory_.check_touch(risc, access);
        const bool allocated =
            access.line - abi::semaphore_base < abi::max_semaphores * abi::semaphore_stride;
        const Code* code = risc.code_at(access.pc);
        const bool atomic =
            code != nullptr && code->instructions()[code->index_of(access.pc)].op == Op::atomic;
        if (!allocated && !atomic) access.bytes = races_.touch(risc, access);
        if (access.bytes == 0) continue;
        semaphores_.touch(risc, access);
        synchronised = true;
    }
    return synchronised;
}

void Checker::storing_to_niu(const LaunchedRisc& risc, const Access& access) {
    const NiuRegisterMap& map = context_.setup.chip.niu.registers;
    const std::uint32_t offset = access.address & (map.command_buffer_stride - 1);
    if (offset != niu::target_address && offset != niu::return_address && offset != map.command_control)
        return;
    const std::uint32_t buffer = access.address % niu::noc_stride / map.command_buffer_stride;
    if (buffer >= niu::command_buffers) return;
    const std::uint32_t noc = (access.address - niu::base_address) / niu::noc_stride;
    CommandOrigins& origins = commands_[risc.id][noc * niu::command_buffers + buffer];
    if (offset == map.command_control) {
        starting_ = origins;
    } else {
        (offset == niu::target_address ? origins.target : origins.returns) = access.value_origin;
    }
}

void Checker::assert_failed(const Site& site, std::string_view condition) {
    context_.findings.add(FindingCode::assert_failed, site, [&] {
        return Explanation{
            fmt::format("this does not hold: {}", condition),
            "a card checks it only with the watcher on, and otherwise goes on, as this run did"};
    });
}

Use Checker::use_of(const Transfer& transfer, Role role, std::uint64_t address) {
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
            transfer.id};
}

void Checker::issued(const Transfer& transfer) {
    const Site site = context_.roster.site_of(transfer);
    memory_.check_alignment(site, transfer);
    endpoints_.issued(site, transfer);
    if (transfer.kind == TransferKind::read) {
        issue_read(transfer);
    } else {
        issue_write(transfer);
    }
}

void Checker::issue_read(const Transfer& transfer) {
    const Use from = use_of(transfer, Role::read_from, transfer.remote_address);
    const Use into = use_of(transfer, Role::read_into, transfer.local_address);
    const Space remote = context_.map.space_of(transfer.remote);
    const Space local = context_.map.space_of(transfer.local);
    const VectorClock& clock = context_.ordering.clock(*from.site.risc);
    context_.ordering.issued(from);
    noc_.issued(transfer, into);
    memory_.check_bounds(remote, from, starting_.target);
    memory_.check_bounds(local, into, starting_.returns);
    enter_source(transfer, from);
    races_.add(local, into, clock);
}

void Checker::enter_source(const Transfer& read, const Use& from) {
    const Space space = context_.map.space_of(read.remote);
    // Below the first free address are the zeros, the arguments and the semaphores.
    const bool is_data =
        context_.map.is_dram(space) || (from.begin >= context_.setup.chip.tensix.first_free_address &&
                                        !semaphores_.is_semaphore(read.remote, from.begin, from.end));
    if (is_data) races_.add(space, from, context_.ordering.clock(*from.site.risc));
}

void Checker::land_read(const Transfer& read) {
    const bool from_l1 = !context_.map.is_dram(context_.map.space_of(read.remote));
    const bool may_poll = read.bytes <= Races::flag_read_bytes;
    if (!from_l1 && !may_poll) return;
    const Use from = use_of(read, Role::read_from, read.remote_address);
    // It may have seen a flag that was set after its issue.
    if (may_poll) enter_source(read, from);
    if (from_l1) semaphores_.fetched(read.remote, from);
}

void Checker::issue_write(const Transfer& transfer) {
    const bool adds = transfer.kind == TransferKind::atomic_increment;
    const bool has_source = transfer.kind == TransferKind::write;
    const Use into = use_of(transfer, adds ? Role::increment : Role::write_into, transfer.remote_address);
    const Use from = use_of(transfer, Role::write_from, transfer.local_address);
    VectorClock& clock = context_.ordering.clock(*from.site.risc);
    context_.ordering.issued(into);
    noc_.issued(transfer, adds ? into : from);
    if (has_source) {
        const Space local = context_.map.space_of(transfer.local);
        memory_.check_bounds(local, from, starting_.target);
        races_.add(local, from, clock);
    }
    sent_.emplace(transfer.id,
                  Sent{into, clock.publish(), has_source ? starting_.returns : starting_.target});
}

/// A write is entered when it lands, because only then is it known which tiles a multicast reaches.
void Checker::landed(const Transfer& transfer, NocCoord tile, Cycle /*now*/) {
    if (transfer.kind == TransferKind::read) return land_read(transfer);
    const Sent& sent = sent_.at(transfer.id);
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
        races_.add(space, use, sent.clock);
    semaphores_.landed(tile, use, sent.clock);
}

void Checker::completed(const Transfer& transfer, Cycle /*now*/) {
    if (transfer.kind == TransferKind::read) return noc_.read_completed(transfer);
    sent_.erase(transfer.id);
}

}  // namespace

std::unique_ptr<KernelObserver> make_checker(const LaunchSetup& setup, const Roster& roster, Peek peek,
                                             Findings& findings) {
    return std::make_unique<Checker>(setup, roster, std::move(peek), findings);
}

}  // namespace stripesim
