#pragma once

#include <memory>
#include <systemc>

#include "models/chip/chip_spec.hpp"
#include "models/chip/loads.hpp"
#include "models/clock/clock.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "models/memory/sparse_memory.hpp"
#include "models/memory/tile_memory.hpp"
#include "models/niu/niu_registers.hpp"

namespace stripesim {

class Niu;

/// Everything that moves data: both NoCs, the NIUs and L1 of every live Tensix, and DRAM.
/// Whatever drives the NIUs (cores, a trace, a test) is attached from outside.
class Chip : public sc_core::sc_module {
public:
    Chip(const sc_core::sc_module_name& name, const ChipSpec& spec, Stepping stepping = Stepping::fast);
    ~Chip() override;

    const ChipSpec& spec() const;
    const FloorPlan& floor_plan() const;
    const Clock& clock() const;

    /// `tile` must be a live Tensix.
    TileMemory& memory(NocCoord tile);
    NiuRegisters& niu_registers(NocCoord tile, int noc);
    Niu& niu(NocCoord tile, int noc);
    SparseMemory& dram(int group);

    /// The observer must outlive the simulation.
    void add_observer(TransferObserver& observer);
    Loads loads() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace stripesim
