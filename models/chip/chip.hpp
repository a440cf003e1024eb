#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <functional>
#include <memory>
#include <systemc>

#include "models/chip/chip_spec.hpp"
#include "models/chip/loads.hpp"
#include "models/clock/clock.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/transfer.hpp"

namespace stripesim {

class HostMemory;
class Risc;
class RiscObserver;

/// The whole machine: both NoCs, DRAM, and every live Tensix with its cores in reset. A host reads it, writes
/// it and advances it, for any number of launches. Observers hear what happens, and cannot change it.
class Chip : public sc_core::sc_module {
public:
    Chip(const sc_core::sc_module_name& name, const ChipSpec& spec, Stepping stepping = Stepping::fast);
    ~Chip() override;

    /// Takes reads and writes at a `noc_address`: of DRAM, L1, a tile's registers or a core's local RAM. They
    /// take no time and put nothing on the NoC. `Host` wraps it.
    tlm_utils::multi_passthrough_target_socket_optional<Chip> socket{"socket"};

    /// Runs to the cycle `until`, or with `never`, for as long as anything happens. It stops sooner if
    /// `go_on` says no, which it is asked every few thousand busy cycles and after a core's fault; cores may
    /// then have run ahead as far as `until`.
    void advance(Cycle until, const std::function<bool()>& go_on = {});

    /// Puts the host's memory behind the PCIe tile. It must last for as long as the chip is advanced.
    void plug_in(HostMemory* memory);

    const ChipSpec& spec() const;
    const FloorPlan& floor_plan() const;
    const Clock& clock() const;
    Loads loads() const;
    /// Whether nothing more will happen until the host writes.
    static bool is_still();

    /// An observer must be removed before it ends, unless the simulation has ended by then.
    void add_observer(TransferObserver& observer);
    void remove_observer(TransferObserver& observer);
    /// Gives a core of a live Tensix its one observer, or none.
    const Risc& observe(NocCoord tile, Processor processor, RiscObserver* observer);

private:
    struct Parts;

    void b_transport(int host, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    std::unique_ptr<Parts> parts_;
};

}  // namespace stripesim
