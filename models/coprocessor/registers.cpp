// The coprocessor as its RISCs see it.
#include <utility>

#include "models/coprocessor/coprocessor.hpp"

namespace stripesim::coprocessor {
namespace {

bool is_from_trisc(const Access& access) { return access.core && is_trisc(*access.core); }
/// NCRISC and the NoC reach only the mover and the debug registers.
bool reaches_threads(const Access& access) { return access.core && access.core != Processor::ncrisc; }

bool is_done_check(const Access& access) {
    return is_from_trisc(access) &&
           (access.address == address::thread_done || access.address == address::macro_ops_done);
}

bool is_mailbox(const Access& access) {
    return reaches_threads(access) && address::mailboxes.holds(access.address);
}
bool asks_for_mail(const Access& access) { return (access.address & 4) != 0; }
std::uint32_t own_mailbox(const Access& access) {
    return is_from_trisc(access) ? 1 + thread_of(*access.core) : 0;
}
std::uint32_t other_mailbox(const Access& access) {
    return (access.address - address::mailboxes.address) >> 12;
}

std::uint32_t word_in(AddressRange range, const Access& access) {
    return (access.address - range.address) / 4;
}

}  // namespace

bool Coprocessor::may_stall(const Access& access, bool store) {
    if (is_mailbox(access)) return store || !asks_for_mail(access);
    return !store && is_done_check(access);
}

Cycle Coprocessor::admits(const Access& access, bool store) {
    const Processor core = *access.core;
    if (is_mailbox(access)) {
        const Cycle since = store ? mailboxes_.room_since(own_mailbox(access))
                                  : mailboxes_.word_since(other_mailbox(access), own_mailbox(access));
        return stall_unless(since, core, Stall::mailbox);
    }
    const std::uint32_t thread = thread_of(core);
    const FrontEnd& front_end = threads_[thread].front_end;
    if (access.address == address::macro_ops_done)
        return stall_unless(front_end.macro_ops_done(), core, Stall::macro_ops);
    if (front_end.waiting() != nullptr) return stall_unless(never, core, Stall::thread);
    try {
        backend_.finish_macros(thread);
    } catch (const Refusal& refusal) {
        tile_.fail(core, {refusal.kind == Refusal::Kind::undefined, 0, access.pc,
                          name_of(Opcode::sfploadmacro), refusal.what()});
        return never;
    }
    return backend_.drained(thread);
}

std::uint32_t Coprocessor::take(const Access& access) {
    if (!is_mailbox(access)) return 0;
    const std::uint32_t word = mailboxes_.take(other_mailbox(access), own_mailbox(access), access.cycle);
    announce_mail(access.cycle);
    return word;
}

void Coprocessor::announce_mail(Cycle cycle) {
    tile_.changed(address::mailboxes, cycle);
    for (std::size_t core = 0; core < stalls_.size(); ++core) {
        if (stalls_[core] != Stall::mailbox) continue;
        stalls_[core] = Stall::none;
        tile_.resume(static_cast<Processor>(core));
    }
}

/// A TRISC sees its own thread's GPRs, and BRISC those of all three.
std::optional<std::uint32_t> Coprocessor::gpr_index(const Access& access) const {
    if (!reaches_threads(access) || !address::gprs.holds(access.address)) return std::nullopt;
    const std::uint32_t word = word_in(address::gprs, access);
    if (word >= (is_from_trisc(access) ? 64 : 64 * thread_count)) return std::nullopt;
    return is_from_trisc(access) ? 64 * thread_of(*access.core) + word : word;
}

const Device* Coprocessor::device_at(std::uint32_t place) const {
    if (address::mover.holds(place)) return &mover_;
    return address::debug.holds(place) ? &debug_ : nullptr;
}

std::optional<std::uint32_t> Coprocessor::load(const Access& access) const {
    if (is_from_trisc(access) && address::semaphores.holds(access.address))
        return backend_.sync.value(word_in(address::semaphores, access));
    if (const auto gpr = gpr_index(access)) return backend_.state.gprs[*gpr / 64][*gpr % 64];
    if (reaches_threads(access) && address::config.holds(access.address))
        return backend_.configuration.load(word_in(address::config, access));
    if (is_mailbox(access) && asks_for_mail(access))
        return mailboxes_.word_since(other_mailbox(access), own_mailbox(access)) == never ? 0 : 1;
    const Device* device = device_at(access.address);
    return device != nullptr ? device->load(access.address & 0xFFC, access.cycle) : std::nullopt;
}

StoreKind Coprocessor::store_kind(const Access& access, std::uint32_t value) const {
    if (access.size != 4) return StoreKind::unmodelled;
    if (is_done_check(access)) return StoreKind::early;
    if (is_from_trisc(access) && address::mop_config.holds(access.address)) {
        const bool is_in_use = threads_[thread_of(*access.core)].front_end.macro_ops_done() == never;
        return is_in_use ? StoreKind::shared : StoreKind::early;
    }
    if (const Device* device = device_at(access.address))
        return device->store_kind(access.address & 0xFFC, value);
    const bool exists = (is_from_trisc(access) && address::semaphores.holds(access.address)) ||
                        gpr_index(access) || is_mailbox(access) ||
                        (reaches_threads(access) && address::config.holds(access.address) &&
                         backend_.configuration.can_store(word_in(address::config, access)));
    return exists ? StoreKind::shared : StoreKind::unmodelled;
}

void Coprocessor::store(const Access& access, std::uint32_t value) {
    if (address::config.holds(access.address)) {
        backend_.configuration.store(word_in(address::config, access), value);
    } else if (address::semaphores.holds(access.address)) {
        const std::uint32_t semaphore = word_in(address::semaphores, access);
        value % 2 == 0 ? backend_.sync.post(semaphore) : backend_.sync.get(semaphore);
        review_gates(access.cycle);
        for (std::uint32_t thread = 0; thread < thread_count; ++thread) notice(thread);
    } else if (address::mop_config.holds(access.address)) {
        threads_[thread_of(*access.core)].front_end.mop_config[word_in(address::mop_config, access)] = value;
    } else if (const auto gpr = gpr_index(access)) {
        backend_.state.gprs[*gpr / 64][*gpr % 64] = value;
    } else if (is_mailbox(access)) {
        mailboxes_.send(own_mailbox(access), other_mailbox(access), value, access.cycle);
        announce_mail(access.cycle);
    } else if (address::mover.holds(access.address)) {
        backend_.write_tdma_register(access.address, value);
        mover_.store(access.address & 0xFFC, value, access.cycle, {});
        announce_mover(clock_.now());
    } else if (address::debug.holds(access.address)) {
        debug_.store(access.address & 0xFFC, value, access.cycle, {});
    }
    tile_.changed(address::gprs.holds(access.address) ? address::gprs : AddressRange{access.address, 4},
                  access.cycle);
}

}  // namespace stripesim::coprocessor
