#include "models/coprocessor/coprocessor.hpp"

#include <algorithm>
#include <utility>

#include "models/clock/process.hpp"

namespace stripesim::coprocessor {
namespace {

/// How far ahead of the clock a thread may compute. Only kernels that race can tell: Src's banks carry the
/// times of their hand-overs, and all else that orders two threads waits for the clock.
constexpr Cycle compute_lead = 256;

bool may_run_ahead(Instruction instruction) {
    const Unit unit = unit_of(instruction.opcode());
    return unit == Unit::matrix || unit == Unit::vector || unit == Unit::misc || unit == Unit::none ||
           instruction.opcode() == Opcode::setc16;
}

/// Clearing Dst is left out, since set-up and release do that.
bool uses_dst(Opcode opcode) {
    using enum Opcode;
    switch (opcode) {
        case mvmul:
        case elwmul:
        case elwadd:
        case elwsub:
        case dotpv:
        case gmpool:
        case gapool:
        case mova2d:
        case movb2d:
        case movd2a:
        case movd2b:
        case sfpload:
        case sfpstore:
        case sfploadmacro: return true;
        default: return false;
    }
}

Processor pusher_of(const Queued& queued, std::uint32_t thread) {
    return queued.from_brisc ? Processor::brisc : trisc(thread);
}

}  // namespace

Coprocessor::Coprocessor(const CoprocessorSpec& spec, const Clock& clock, bool stepwise,
                         std::span<std::uint8_t> l1, TilePort& tile)
    : clock_(clock),
      lead_(stepwise ? 0 : compute_lead),
      tile_(tile),
      backend_(spec, l1, tile),
      threads_{{{FrontEnd(spec, 0)}, {FrontEnd(spec, 1)}, {FrontEnd(spec, 2)}}},
      mover_(l1, tile, spec.mover_bytes_per_cycle),
      debug_(backend_.state, backend_.configuration),
      mailboxes_(spec.mailbox_words) {
    run_on(wake_, [this] { run(); });
}

void Coprocessor::wake(Cycle cycle) {
    if (cycle != never) clock_.wake_at(wake_, cycle, phase::coprocessor);
}

Cycle Coprocessor::push(std::uint32_t thread, const Queued& instruction) {
    if (!backend_.is_timed && goes_straight_through(thread, instruction)) return instruction.cycle;
    FrontEnd& front_end = threads_[thread].front_end;
    const bool was_idle = front_end.waiting() == nullptr;
    const Cycle accepted = front_end.push(instruction);
    if (was_idle) notice(thread);
    return stall_unless(accepted, pusher_of(instruction, thread), Stall::room);
}

/// Untimed, an instruction that nothing holds up is spared the queues.
[[gnu::flatten]] bool Coprocessor::goes_straight_through(std::uint32_t thread, const Queued& queued) {
    if (failed_ || !threads_[thread].front_end.is_empty() ||
        unit_of(Instruction{queued.word}.opcode()) == Unit::front_end)
        return false;
    const Cycle arrival = arrival_of(queued, thread);
    if (arrival == never) return false;
    const std::uint64_t reviews = reviews_;
    issue(queued, thread, arrival);
    if (reviews_ != reviews) drain(thread);
    return true;
}

void Coprocessor::notice(std::uint32_t thread) {
    backend_.is_timed ? wake(arrival_of(thread)) : drain(thread);
}

/// Each thread goes as far as it can, for as long as one opens another's gate.
[[gnu::noinline]] void Coprocessor::drain(std::uint32_t thread) {
    for (std::uint32_t held = 0; held < thread_count;
         ++held, thread = (thread + 1) % std::uint32_t{thread_count}) {
        for (Cycle arrival = 0; !failed_ && (arrival = arrival_of(thread)) != never; held = 0)
            issue_next(thread, arrival);
    }
    resume_cores();
}

Cycle Coprocessor::stall_unless(Cycle cycle, Processor processor, Stall stall) {
    if (cycle == never) stalls_[static_cast<std::size_t>(processor)] = stall;
    return cycle;
}

Cycle Coprocessor::arrival_of(std::uint32_t thread) const {
    const Thread& own = threads_[thread];
    const Queued* next = own.front_end.waiting();
    if (next == nullptr || own.held_at_review == reviews_) return never;
    const Cycle arrival = arrival_of(*next, thread);
    if (arrival == never) own.held_at_review = reviews_;
    return arrival;
}

Cycle Coprocessor::arrival_of(const Queued& queued, std::uint32_t thread) const {
    const Thread& own = threads_[thread];
    const Instruction instruction{queued.word, thread};
    const Unit unit = unit_of(instruction.opcode());
    Cycle arrival = std::max({queued.cycle, own.free, own.gate.opens_for(instruction, unit)});
    if (unit == Unit::matrix || unit == Unit::unpackers) {
        arrival = std::max(arrival, backend_.met_since(backend_.needs(instruction, unit)));
    } else if (instruction.opcode() == Opcode::atgetm) {
        arrival = std::max(arrival, backend_.sync.must_wait(instruction) ? never : mutex_released_);
    }
    return arrival;
}

/// The mover's status changes with no store, so a core that polls it must be told.
void Coprocessor::announce_mover(Cycle now) {
    const Cycle last_busy = mover_.busy_until() - 1;
    if (mover_announced_ >= mover_.busy_until()) return;
    if (now < last_busy) return wake(last_busy);
    mover_announced_ = mover_.busy_until();
    tile_.changed({address::mover.address + Mover::status_offset, 4}, now);
}

/// Its core is about to push more, which may have to go before what the other threads have.
bool Coprocessor::has_starved_thread() const {
    for (std::uint32_t thread = 0; thread < thread_count; ++thread) {
        if (stalls_[static_cast<std::size_t>(trisc(thread))] == Stall::room &&
            threads_[thread].front_end.waiting() == nullptr)
            return true;
    }
    return false;
}

void Coprocessor::run() {
    const Cycle now = clock_.now();
    announce_mover(now);
    if (!backend_.is_timed) return drain(0);
    while (!failed_) {
        Cycle earliest = never;
        Cycle later = never;
        std::uint32_t chosen = 0;
        const Cycle reach = now + (has_starved_thread() ? 0 : lead_);
        for (std::uint32_t thread = 0; thread < thread_count; ++thread) {
            const Cycle arrival = arrival_of(thread);
            if (arrival == never) continue;
            const bool is_due =
                arrival <= now ||
                (arrival <= reach && may_run_ahead({threads_[thread].front_end.waiting()->word}));
            if (!is_due) {
                later = std::min(later, arrival);
            } else if (arrival < earliest) {
                earliest = arrival;
                chosen = thread;
            }
        }
        if (earliest == never) {
            wake(later);
            return resume_cores();
        }
        issue_next(chosen, earliest);
    }
}

[[gnu::flatten]] void Coprocessor::issue_next(std::uint32_t thread, Cycle arrival) {
    FrontEnd& front_end = threads_[thread].front_end;
    const Cycle start = issue(*front_end.waiting(), thread, arrival);
    if (!failed_) front_end.pop(start);
}

Cycle Coprocessor::issue(const Queued& queued, std::uint32_t thread, Cycle arrival) {
    Thread& own = threads_[thread];
    const Instruction instruction{queued.word, thread};
    const Opcode opcode = instruction.opcode();
    const Unit unit = unit_of(opcode);
    const std::uint32_t bank_states = backend_.bank_states();
    executing_ = &queued;
    executing_thread_ = thread;
    if (unit == Unit::sync && opcode != Opcode::stallwait) tile_.did({Deed::Kind::synchronise});
    if (uses_dst(opcode)) tile_.did({Deed::Kind::use_dst});
    Slot slot;
    try {
        slot = backend_.issue(instruction, unit, arrival);
    } catch (const Refusal& refusal) {
        tile_.fail(pusher_of(queued, thread), {refusal.kind == Refusal::Kind::undefined, queued.word,
                                               queued.pc, name_of(opcode), refusal.what()});
        failed_ = true;
        return never;
    }
    own.free = slot.next;
    if (opcode == Opcode::stallwait || opcode == Opcode::semwait) {
        own.gate.latch(instruction, slot.start, backend_, mover_.busy_until());
    } else if (unit == Unit::sync || backend_.bank_states() != bank_states) {
        if (opcode == Opcode::atrelm) mutex_released_ = slot.next;
        review_gates(slot.start);
    }
    return slot.start;
}

void Coprocessor::review_gates(Cycle cycle) {
    ++reviews_;
    for (Thread& thread : threads_) thread.gate.review(backend_, cycle);
}

void Coprocessor::resume_cores() {
    for (std::size_t core = 0; core < stalls_.size(); ++core) {
        const Stall stall = stalls_[core];
        if (stall == Stall::none || stall == Stall::mailbox) continue;
        const auto processor = static_cast<Processor>(core);
        if (processor != Processor::brisc) {
            const FrontEnd& front_end = threads_[thread_of(processor)].front_end;
            if (stall == Stall::room && !front_end.has_room()) continue;
            if (stall == Stall::macro_ops && front_end.macro_ops_done() == never) continue;
            if (stall == Stall::thread && front_end.waiting() != nullptr) continue;
        }
        stalls_[core] = Stall::none;
        tile_.resume(processor);
    }
}

bool Coprocessor::is_busy() const {
    for (std::uint32_t thread = 0; thread < thread_count; ++thread) {
        if (arrival_of(thread) != never) return true;
    }
    return clock_.now() < mover_.busy_until();
}

std::optional<ThreadWait> Coprocessor::wait_of(std::uint32_t thread) const {
    const Thread& own = threads_[thread];
    const Queued* next = own.front_end.waiting();
    if (next == nullptr || arrival_of(thread) != never) return std::nullopt;
    const Instruction instruction{next->word, thread};
    const Unit unit = unit_of(instruction.opcode());
    if (own.gate.opens_for(instruction, unit) == never)
        return ThreadWait{*next, own.gate.semaphore_wait(), own.gate.bank_wait()};
    if (instruction.opcode() == Opcode::atgetm) return ThreadWait{*next, {}, {}};
    return ThreadWait{*next, {}, backend_.needs(instruction, unit)};
}

}  // namespace stripesim::coprocessor
