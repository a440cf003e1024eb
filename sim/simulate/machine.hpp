#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "models/chip/chip.hpp"
#include "models/clock/simulation_scope.hpp"
#include "models/tensix/tensix.hpp"
#include "sim/checker/origins.hpp"
#include "sim/compile/compile.hpp"
#include "sim/findings/launched_risc.hpp"
#include "sim/simulate/risc_recorder.hpp"
#include "sim/simulate/simulate.hpp"

namespace stripesim {

/// A chip with a program loaded into it, ready to start.
class Machine {
public:
    /// One RISC: what it runs, its private memory, its model and its recorder.
    struct Runner {
        const LaunchedRisc* launched = nullptr;
        std::vector<std::uint8_t> local_ram;
        std::unique_ptr<AccessLog> log;
        PointerOrigins origins;
        std::unique_ptr<RiscRecorder> recorder;
        Risc* model = nullptr;
    };

    /// No RISC runs past `last_cycle`. The arguments must outlive the machine.
    Machine(const Program& program, const Binaries& binaries, const SimulateOptions& options,
            Cycle last_cycle);

    Chip& chip() { return chip_; }
    const Roster& roster() const { return roster_; }
    /// By the RISCs' ids.
    const std::vector<Runner>& runners() const { return runners_; }
    Recording& recording() { return recording_; }

    /// The observer must outlive the run.
    void add_observer(KernelObserver& observer);
    /// A word of a core's L1 or overlay; zero if there is none at this address.
    std::uint32_t peek(NocCoord tile, std::uint32_t address);
    /// The buffer's bytes as they are now, in page order.
    std::vector<std::uint8_t> read(const Buffer& buffer);

private:
    std::vector<LaunchedRisc> launch(const Binaries& binaries);
    void load_memories();
    RiscSetup prepare(const LaunchedRisc& risc, const SimulateOptions& options, Cycle last_cycle);
    void add_tensix(NocCoord tile, const std::vector<RiscSetup>& setups);

    const Program& program_;
    SimulationScope scope_;
    Chip chip_;
    std::deque<Code> codes_;
    Roster roster_;
    Recording recording_;
    std::vector<Runner> runners_;
    std::vector<std::unique_ptr<Tensix>> tensixes_;
};

}  // namespace stripesim
