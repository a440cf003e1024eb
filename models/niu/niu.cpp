#include "models/niu/niu.hpp"

#include "models/support/bits.hpp"

namespace stripesim {

Niu::Niu(const sc_core::sc_module_name& name, const NiuSite& site)
    : sc_module(name),
      site_(site),
      buffer_shift_(std::countr_zero(site.spec.registers.command_buffer_stride)),
      initiator_(site, counters_),
      target_(site),
      agenda_(site.clock, phase::first_niu + site.noc.index()) {
    site.port.attach(*this, site.spec.request_queue, false);
    SC_METHOD(run_agenda);
    sensitive << agenda_.event();
    dont_initialize();
}

std::optional<std::uint32_t> Niu::load(std::uint32_t offset, Cycle /*cycle*/) const {
    if (const std::uint32_t counter = (offset - niu::first_counter) / 4; niu::is_counted(counter))
        return counters_[counter];
    const NiuRegisterMap& map = site_.spec.registers;
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (buffer >= niu::command_buffers) return std::nullopt;
    if (within == map.command_control) return initiator_.busy(buffer) ? 1 : 0;
    if (within == map.node_id) {
        const bool mirrored = site_.noc.index() == 1;
        const int x = mirrored ? site_.floor_plan.width() - 1 - site_.tile.x : site_.tile.x;
        const int y = mirrored ? site_.floor_plan.height() - 1 - site_.tile.y : site_.tile.y;
        return static_cast<std::uint32_t>(y << 6 | x);
    }
    if (within >= map.command_control) return std::nullopt;
    return buffers_[buffer][within];
}

StoreKind Niu::store_kind(std::uint32_t offset, std::uint32_t value) const {
    const NiuRegisterMap& map = site_.spec.registers;
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (buffer >= niu::command_buffers) return StoreKind::unmodelled;
    if (within <= niu::length || within == map.atomic_data) return StoreKind::early;
    if (within == map.command_control || offset == niu::clear_outstanding) return StoreKind::command;
    // A buffer's other registers, such as the cores to leave out of a multicast, do nothing while they are
    // zero.
    const bool inert = within < map.command_control && value == 0;
    return inert ? StoreKind::early : StoreKind::unmodelled;
}

std::optional<TransferFault> Niu::store(std::uint32_t offset, std::uint32_t value, Cycle /*cycle*/,
                                        Issuer issuer) {
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (within == site_.spec.registers.command_control)
        return (value & 1U) != 0 ? start(buffer, issuer) : std::nullopt;
    if (offset == niu::clear_outstanding) {
        for_each_bit(value & 0xFFFFU, [&](std::size_t id) {
            counters_.clear(niu::first_outstanding + static_cast<std::uint32_t>(id));
        });
    } else {
        buffers_[buffer][within] = value;
    }
    return std::nullopt;
}

std::optional<TransferFault> Niu::start(std::uint32_t buffer, Issuer issuer) {
    auto command = buffers_[buffer].decode(site_.spec.registers, site_.floor_plan, site_.noc.index());
    if (const auto* fault = std::get_if<TransferFault>(&command)) return *fault;
    std::get<Transfer>(command).issuer = issuer;
    const Cycle now = site_.clock.now();
    const auto fault = initiator_.submit(buffer, std::get<Transfer>(command), now);
    if (!fault) launch(now);
    return fault;
}

void Niu::launch(Cycle now) {
    if (const Cycle due = initiator_.launch(now); due < launch_due_) {
        launch_due_ = due;
        agenda_.add(due, {Step::launch, nullptr});
    }
}

void Niu::left(const Crossing& crossing) {
    Transaction* transaction = crossing.packet->transaction;
    if (!is_response_vc(crossing.packet->vc)) {
        agenda_.add(crossing.cycle, {Step::left, transaction});
    } else if (transaction->transfer.kind == TransferKind::read) {
        site_.port.free_queue_place();
    }
}

void Niu::arrived(const Crossing& crossing) {
    Transaction* transaction = crossing.packet->transaction;
    if (is_response_vc(crossing.packet->vc)) {
        agenda_.add(crossing.cycle + site_.spec.receive_cycles, {Step::answered, transaction});
    } else {
        agenda_.add(target_.admit(transaction->transfer, crossing.cycle), {Step::serve, transaction});
    }
}

void Niu::run_agenda() {
    agenda_.run_due([this](const Task& task, Cycle now) {
        switch (task.step) {
            case Step::launch: launch_due_ = never; return launch(now);
            case Step::left: initiator_.left(*task.transaction, now); return launch(now);
            case Step::serve: return target_.serve(*task.transaction, now);
            case Step::answered: return initiator_.answered(*task.transaction, now);
        }
    });
}

}  // namespace stripesim
