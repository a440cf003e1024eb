#include "sim/replay/player.hpp"

#include <algorithm>
#include <utility>

#include "models/clock/process.hpp"

namespace stripesim {

Player::Player(const Chip& chip, NiuDriver& driver, const Script& script, const Signalled& signalled,
               LocalSignal give, bool timelines)
    : clock_(chip.clock()),
      driver_(driver),
      script_(script),
      signalled_(signalled),
      give_(std::move(give)),
      timelines_(timelines),
      acts_at_(script.start + script.steps.front().time.before) {
    result_.tile = script.tile;
    result_.core = chip.floor_plan().to_logical(script.tile).value_or(LogicalCoord{});
    result_.processor = script.processor;
    result_.start = script.start;
    spend(Activity::running, script.start, acts_at_);
    run_on(due_, [this] { play(); });
    clock_.wake_at(due_, acts_at_);
}

void Player::poll() {
    if (waiting_ && waiting_ != Activity::niu && !waits_for(script_.steps[step_]))
        due_.notify(sc_core::SC_ZERO_TIME);
}

Player::Packets& Player::packets_like(const Transfer& transfer) {
    InFlight& packets = in_flight_[static_cast<std::size_t>(transfer.noc)];
    if (transfer.kind == TransferKind::read) return packets.reads;
    return transfer.kind == TransferKind::atomic_increment ? packets.atomics : packets.writes;
}

void Player::on_issued(const Transfer& transfer) {
    InFlight& packets = in_flight_[static_cast<std::size_t>(transfer.noc)];
    packets_like(transfer).insert(transfer.issuer.pc);
    if (&packets_like(transfer) == &packets.writes) packets.unsent_writes.insert(transfer.issuer.pc);
}

void Player::on_sent(const Transfer& transfer) {
    in_flight_[static_cast<std::size_t>(transfer.noc)].unsent_writes.extract(transfer.issuer.pc);
    poll();
}

void Player::on_completed(const Transfer& transfer) {
    packets_like(transfer).extract(transfer.issuer.pc);
    poll();
}

bool Player::give_up_waiting() {
    giving_up_ = waiting_ == Activity::semaphore;
    poll();
    return giving_up_;
}

/// As tt-metal deals them when both RISCs may use one NoC.
std::uint32_t Player::buffer_for(const ScriptStep& step) const {
    return (script_.processor == Processor::brisc ? 0U : 2U) + (step.kind == CallKind::write ? 0U : 1U);
}

std::optional<Activity> Player::waits_for(const ScriptStep& step) const {
    const InFlight& packets = in_flight_[static_cast<std::size_t>(step.noc)];
    const auto awaits = [&](const Packets& steps) {
        return !steps.empty() && *steps.begin() < step.awaits_before;
    };
    const bool full = step.kind == CallKind::full_barrier;
    if ((full || step.kind == CallKind::read_barrier) && awaits(packets.reads)) return Activity::read_barrier;
    if ((full || step.kind == CallKind::write_barrier) && awaits(packets.writes))
        return Activity::write_barrier;
    if ((full || step.kind == CallKind::atomic_barrier) && awaits(packets.atomics))
        return Activity::write_barrier;
    if (step.kind == CallKind::write_flush && awaits(packets.unsent_writes)) return Activity::write_flush;
    const auto has_come = [&](std::size_t signal) { return signalled_.contains({signal, script_.tile}); };
    if (step.kind == CallKind::semaphore_wait && !giving_up_ &&
        !std::ranges::all_of(step.signals, has_come)) {
        return Activity::semaphore;
    }
    return std::nullopt;
}

void Player::issue(const ScriptStep& step) {
    Transfer transfer = step.transfer;
    transfer.local = script_.tile;
    transfer.noc = result_.noc = step.noc;
    transfer.issuer.pc = static_cast<std::uint32_t>(step_);
    driver_.issue(buffer_for(step), transfer, [this](const std::optional<TransferFault>& refusal) {
        if (refusal && !refused_) refused_ = step_;
        const bool had_to_wait = waiting_.has_value();
        end_step();
        if (had_to_wait) play();
    });
    if (step_ == transfer.issuer.pc) waiting_ = Activity::niu;
}

void Player::end_step() {
    const Cycle now = clock_.now();
    if (waiting_) spend(*std::exchange(waiting_, std::nullopt), acts_at_, now);
    giving_up_ = false;
    const ScriptStep& step = script_.steps[step_++];
    acts_at_ = now + step.time.after + (step_ < script_.steps.size() ? script_.steps[step_].time.before : 0);
    spend(Activity::running, now, acts_at_);
    if (step.kind == CallKind::semaphore_set) give_(step.signals.front());
}

void Player::play() {
    while (step_ < script_.steps.size()) {
        if (acts_at_ > clock_.now()) return clock_.wake_at(due_, acts_at_);
        const ScriptStep& step = script_.steps[step_];
        if (is_transfer(step.kind)) {
            issue(step);
        } else if (const auto activity = waits_for(step)) {
            waiting_ = activity;
        } else {
            end_step();
        }
        if (waiting_) return;
    }
    result_.end = acts_at_;
    result_.returned = true;
}

void Player::spend(Activity activity, Cycle start, Cycle end) {
    auto line = std::ranges::find(result_.lines, activity, &LineTime::activity);
    if (line == result_.lines.end()) line = result_.lines.insert(line, {{}, activity, 0});
    line->cycles += end - start;
    if (timelines_ && activity != Activity::running) result_.waits.push_back({activity, start, end});
}

}  // namespace stripesim
