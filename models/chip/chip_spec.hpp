#pragma once

#include <string>

#include "models/dram/dram_spec.hpp"
#include "models/floor_plan/floor_plan_spec.hpp"
#include "models/niu/niu_spec.hpp"
#include "models/noc/noc_spec.hpp"
#include "models/pcie/pcie_spec.hpp"
#include "models/riscv/core_spec.hpp"
#include "models/tensix/tensix_spec.hpp"

namespace stripesim {

/// Every hardware constant of one chip. The presets in `scenarios/chips/` fill it in.
struct ChipSpec {
    /// Labels for reports and for the kernels' ARCH_ macro. No model reads them.
    std::string name;
    std::string architecture;
    std::string firmware;
    std::string firmware_note;

    double clock_mhz = 0;
    FloorPlanSpec floor_plan;
    NocSpec noc;
    NiuSpec niu;
    DramSpec dram;
    PcieSpec pcie;
    TensixSpec tensix;
    CoreSpec core;
};

}  // namespace stripesim
