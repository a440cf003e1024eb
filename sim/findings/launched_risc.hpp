#pragma once

#include <array>
#include <string>
#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/code.hpp"
#include "sim/compile/binary.hpp"
#include "sim/place/kernel.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

/// One RISC of a run. Everything that it points to outlives the run.
struct LaunchedRisc {
    /// Its position in the order of kernels, then cores.
    std::uint32_t id = 0;
    const Kernel* kernel = nullptr;
    const KernelCore* setup = nullptr;
    const Binary* binary = nullptr;
    const Code* code = nullptr;
    NocCoord tile;

    LogicalCoord core() const { return setup->core; }
    Processor processor() const { return kernel->processor; }
    /// Such as "NCRISC of core (0,3)".
    std::string name() const;
};

/// An instruction of a RISC, and when it ran.
struct Site {
    const LaunchedRisc* risc = nullptr;
    std::uint32_t pc = 0;
    Cycle cycle = 0;

    explicit operator bool() const { return risc != nullptr; }
    /// The user's line, or the kernel's file if the instruction has none.
    SourceLocation line() const;
    /// The call on that line, such as "noc_async_read", or `otherwise` in the user's own code.
    std::string call(const std::string& otherwise) const;
    /// Such as "reader.cpp:12".
    std::string short_line() const;
    /// Such as "at reader.cpp:12", and then the RISC's name unless it is `reader`.
    std::string seen_from(const LaunchedRisc* reader) const;
};

/// Every RISC of a run.
class Roster {
public:
    Roster(const FloorPlan& floor_plan, std::vector<LaunchedRisc> riscs);

    const FloorPlan& floor_plan() const { return floor_plan_; }
    const std::vector<LaunchedRisc>& all() const { return riscs_; }
    /// Null if it runs no kernel.
    const LaunchedRisc* at(NocCoord tile, Processor processor) const;
    Site site_of(const Transfer& transfer) const;

private:
    const FloorPlan& floor_plan_;
    std::vector<LaunchedRisc> riscs_;
    std::vector<std::array<const LaunchedRisc*, processor_count>> by_tile_;
};

std::string short_line(const SourceLocation& where);
std::string core_name(LogicalCoord core);

}  // namespace stripesim
