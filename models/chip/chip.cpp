#include "models/chip/chip.hpp"

#include <limits>

#include "models/chip/parts.hpp"

namespace stripesim {
namespace {

constexpr Cycle advance_slice_cycles = 4096;

}  // namespace

Chip::Chip(const sc_core::sc_module_name& name, const ChipSpec& spec, Stepping stepping)
    : sc_module(name), parts_(std::make_unique<Parts>(spec, stepping)) {
    socket.register_b_transport(this, &Chip::b_transport);
}

Chip::~Chip() = default;

void Chip::b_transport(int /*host*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
    if (const auto status = refusal_of(payload, std::numeric_limits<std::uint32_t>::max()))
        return payload.set_response_status(*status);
    HostRequest plain;
    HostRequest* given = payload.get_extension<HostRequest>();
    HostRequest& request = given != nullptr ? *given : plain;
    request.refusal = parts_->serve_host(payload, request);
    payload.set_response_status(request.refusal ? tlm::TLM_ADDRESS_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE);
}

/// Each slice starts at the next event, so that idle time costs nothing.
void Chip::advance(Cycle until, const std::function<bool()>& go_on) {
    parts_->tensix_site.horizon = until;
    const auto time_to = [this](Cycle cycle) { return clock().duration(cycle) - sc_core::sc_time_stamp(); };
    while (clock().now() < until && (!go_on || go_on())) {
        const Cycle next = is_still() ? never : clock().next_activity();
        if (next < until) {
            sc_core::sc_start(time_to(std::min(next + advance_slice_cycles, until)),
                              sc_core::SC_EXIT_ON_STARVATION);
        } else if (until != never) {
            sc_core::sc_start(time_to(until));
        } else {
            return;
        }
    }
}

void Chip::plug_in(HostMemory* memory) { parts_->host_memory = memory; }

const ChipSpec& Chip::spec() const { return parts_->spec; }
const FloorPlan& Chip::floor_plan() const { return parts_->floor_plan; }
const Clock& Chip::clock() const { return parts_->clock; }
bool Chip::is_still() { return !sc_core::sc_pending_activity(); }

Loads Chip::loads() const {
    Loads loads;
    for (const auto& noc : parts_->nocs) parts_->add_noc_loads(*noc, loads);
    parts_->add_dram_loads(loads);
    parts_->add_coprocessor_loads(loads);
    return loads;
}

void Chip::add_observer(TransferObserver& observer) { parts_->transactions.add_observer(observer); }
void Chip::remove_observer(TransferObserver& observer) { parts_->transactions.remove_observer(observer); }

const Risc& Chip::observe(NocCoord tile, Processor processor, RiscObserver* observer) {
    Risc& risc = parts_->tiles[floor_plan().index(tile)].tensix->risc(processor);
    risc.set_observer(observer);
    return risc;
}

}  // namespace stripesim
