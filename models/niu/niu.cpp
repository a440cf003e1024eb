#include "models/niu/niu.hpp"

#include <algorithm>

#include "models/noc/vc_allocator.hpp"
#include "models/support/bits.hpp"

namespace stripesim {

Niu::Niu(const sc_core::sc_module_name& name, const NiuSite& site)
    : sc_module(name),
      site_(site),
      buffer_shift_(std::countr_zero(site.spec.registers.command_buffer_stride)),
      layout_(niu::layout_of(site.spec.registers)),
      configuration_(site.spec.registers, site.floor_plan, site.noc.index(), site.tile),
      initiator_(site, counters_),
      target_(site, counters_),
      agenda_(site.clock, phase::first_niu + site.noc.index()) {
    site.port.attach(*this, site.spec.request_queue, false);
    SC_METHOD(run_agenda);
    sensitive << agenda_.event();
    dont_initialize();
}

std::optional<std::uint32_t> Niu::load(std::uint32_t offset, Cycle /*cycle*/) const {
    if (const std::uint32_t counter = (offset - niu::first_counter) / 4; counter < niu::counter_count) {
        counters_.note_load(offset);
        return counters_[counter];
    }
    const NiuRegisterMap& map = site_.spec.registers;
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (buffer >= niu::command_buffers) return std::nullopt;
    if (within == map.command_control) return initiator_.busy(buffer) ? 1 : 0;
    if (within == map.node_id) return node_id();
    if (within == map.node_id + niu::endpoint_id) return endpoint_id();
    if (within == niu::packet_tag) return buffers_[buffer][within] & 0xFFFFU;
    if (within < map.command_control) return buffers_[buffer][within];
    return offset < niu::status_end ? load_status(offset) : std::nullopt;
}

std::optional<std::uint32_t> Niu::load_status(std::uint32_t offset) const {
    counters_.note_load(offset);
    // Nothing is corrupted on the way here.
    if (offset - layout_.error_counts < 12) return 0;
    if (layout_.is_blackhole && offset == niu::ids_returned) return counters_.ids_returned();
    if (!layout_.is_blackhole && offset == niu::busy_buffers) {
        std::uint32_t busy = 0;
        for (std::uint32_t buffer = 0; buffer < niu::command_buffers; ++buffer)
            busy |= initiator_.busy(buffer) ? 1U << buffer : 0;
        return busy;
    }
    return configuration_.load((offset - niu::first_configuration) / 4);
}

std::uint32_t Niu::node_id() const {
    const Noc& noc = site_.noc;
    const auto datelines = datelines_after(site_.tile, noc.routes(), noc.spec(), noc.index());
    const int details = site_.floor_plan.width() | site_.floor_plan.height() << 7 |
                        int{datelines[x_side]} << 14 | int{datelines[y_side]} << 15 |
                        int{noc.routes().first_axis() == Axis::x} << 16;
    return static_cast<std::uint32_t>(details) << 12U | pack_coordinates(configuration_.raw(site_.tile));
}

/// The documents say only that each Tensix has an index of its own. Here they count row by row.
std::uint32_t Niu::endpoint_id() const {
    constexpr std::uint32_t tensix_type = 1U << 16;
    const auto& columns = site_.floor_plan.spec().tensix_columns;
    const auto& rows = site_.floor_plan.spec().tensix_rows;
    const auto index = (std::ranges::find(rows, site_.tile.y) - rows.begin()) * std::ssize(columns) +
                       (std::ranges::find(columns, site_.tile.x) - columns.begin());
    return static_cast<std::uint32_t>(site_.noc.index()) << 24U | tensix_type |
           static_cast<std::uint32_t>(index);
}

StoreKind Niu::store_kind(std::uint32_t offset, std::uint32_t value) const {
    const NiuRegisterMap& map = site_.spec.registers;
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (buffer >= niu::command_buffers) return StoreKind::unmodelled;
    if (within <= niu::length || within == map.atomic_data) return StoreKind::early;
    if (within == map.command_control)
        return buffers_[buffer].may_signal() ? StoreKind::signal : StoreKind::command;
    if (offset == layout_.clear_outstanding) return StoreKind::command;
    // A buffer's other registers, such as its security level, do nothing while they are zero.
    if (within < map.command_control)
        return within <= niu::accumulate_instruction || value == 0 ? StoreKind::early : StoreKind::unmodelled;
    if (layout_.is_blackhole && offset == niu::clear_ids_returned) return StoreKind::command;
    const bool configures = configuration_.can_store((offset - niu::first_configuration) / 4, value);
    return configures ? StoreKind::shared : StoreKind::unmodelled;
}

std::optional<TransferFault> Niu::store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                        Issuer issuer) {
    const std::uint32_t buffer = offset >> buffer_shift_;
    const std::uint32_t within = offset - (buffer << buffer_shift_);
    if (within == site_.spec.registers.command_control) {
        if ((value & 1U) == 0) return std::nullopt;
        return start(buffer, issuer, site_.shortcut != nullptr ? cycle : site_.clock.now());
    }
    if (offset == layout_.clear_outstanding) {
        for_each_bit(value & 0xFFFFU,
                     [&](std::size_t id) { counters_.clear_outstanding(static_cast<std::uint32_t>(id)); });
    } else if (within < CommandBuffer::bytes) {
        buffers_[buffer][within] = value;
    } else if (offset == niu::clear_ids_returned) {
        counters_.set_ids_returned(counters_.ids_returned() & ~value);
    } else {
        configure(offset, value);
    }
    return std::nullopt;
}

void Niu::configure(std::uint32_t offset, std::uint32_t value) {
    configuration_.store((offset - niu::first_configuration) / 4, value);
    site_.noc.set_takes_broadcasts(site_.tile, configuration_.takes_broadcasts());
    counters_.changed(offset);
}

std::optional<TransferFault> Niu::start(std::uint32_t buffer, Issuer issuer, Cycle now) {
    auto command = buffers_[buffer].decode(site_.spec.registers, configuration_);
    if (const auto* fault = std::get_if<TransferFault>(&command)) return *fault;
    auto& transfer = std::get<Transfer>(command);
    transfer.issuer = issuer;
    if (const auto fault = initiator_.submit(buffer, transfer, now)) return fault;
    buffers_[buffer].note_sent(transfer, site_.spec.registers, configuration_, site_.noc.spec().packet_bytes);
    launch(now);
    counters_.changed(niu::busy_buffers);
    return std::nullopt;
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
