#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <functional>
#include <memory>
#include <span>
#include <systemc>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/chip/loads.hpp"
#include "models/clock/clock.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/transfer.hpp"

namespace stripesim {

class HostMemory;
class L1Use;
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

    /// Untimed, a transfer is complete as it is issued, and each tile's cores take turns to go as far as they
    /// can. Cycles still pass, but mean nothing. No transfer may be under way when this changes.
    void set_timed(bool timed);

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

    /// Whether no transfer is under way, and no coprocessor has an instruction. The next three need that.
    bool is_at_rest() const;
    /// Makes the NoCs and DRAM as they were built, but for what memory and registers hold. The loads count
    /// from zero again.
    void forget_timing();
    /// A Tensix's registers and local RAMs, its coprocessor's values and each core's place in its program.
    std::vector<std::uint8_t> save_tile(NocCoord tile);
    /// Makes a Tensix anew from those and its L1, with cold caches. Throws `BadArchive`.
    void restore_tile(NocCoord tile, std::span<const std::uint8_t> saved);

    /// A look at L1 that does not count as a use of it.
    std::span<const std::uint8_t> l1(NocCoord tile) const;
    L1Use& l1_use(NocCoord tile);

private:
    struct Parts;

    void b_transport(int host, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    std::unique_ptr<Parts> parts_;
};

}  // namespace stripesim
