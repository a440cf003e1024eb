#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/code.hpp"
#include "sim/machine/binary.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

class Chip;
class Risc;

/// What a host tells observers about one RISC of a launch.
struct LaunchedRisc {
    LogicalCoord core;
    Processor processor = Processor::brisc;
    /// Its kernel's number among the host's, and that kernel's file.
    int kernel = 0;
    std::string source;
    /// Null if the host cannot tell what it runs.
    std::shared_ptr<const Binary> binary;
    int noc = 0;
    std::vector<std::uint32_t> runtime_args;
    std::vector<std::uint32_t> common_runtime_args;
    /// Its DRAM bank, if it has one, and the port through which it reaches each bank.
    std::optional<int> bank;
    std::vector<int> ports;
    std::uint32_t arguments_address = 0;
    std::uint32_t common_arguments_address = 0;
    /// Its pushes and pops, and its use of pages, are those of a thread of the coprocessor.
    bool drives_thread = false;

    /// The roster fills in these three. The id is its position there.
    std::uint32_t id = 0;
    NocCoord tile = {};
    const Risc* model = nullptr;
    /// How far its code lies from where it was linked.
    std::uint32_t load_offset = 0;

    /// The cycle from which its launch's cycles count.
    Cycle origin = 0;
    /// If not, its cycles only order its own deeds.
    bool timed = true;

    /// Its view of a global of the firmware's; nothing if its kernel has none.
    std::optional<std::uint32_t> global(std::string_view name) const;
    const CodePlace& place(std::uint32_t pc) const;
    /// Null if what it ran there has been overwritten.
    const Code* code_at(std::uint32_t pc) const;
    /// Such as "NCRISC of core (0,3)".
    std::string name() const;
};

/// An instruction of a RISC, and when it ran.
struct Site {
    const LaunchedRisc* risc = nullptr;
    std::uint32_t pc = 0;
    Cycle cycle = 0;

    explicit operator bool() const { return risc != nullptr; }
    /// The same for each time that this RISC runs this instruction. Its top byte is 0.
    std::uint64_t key() const { return std::uint64_t{risc->id} << 32U | pc; }
    std::optional<Cycle> cycle_in_launch() const {
        return risc->timed ? std::optional(cycle - risc->origin) : std::nullopt;
    }
    /// The user's line, or the kernel's file if the instruction has none.
    SourceLocation line() const;
    /// The call on that line, such as "noc_async_read", or `otherwise` in the user's own code.
    std::string call(const std::string& otherwise) const;
    /// Such as "reader.cpp:12".
    std::string short_line() const;
    /// Such as "at reader.cpp:12", and then the RISC's name unless it is `reader`.
    std::string seen_from(const LaunchedRisc* reader) const;
};

/// Every RISC of a launch.
class Roster {
public:
    Roster(Chip& chip, std::vector<LaunchedRisc> riscs);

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

}  // namespace stripesim
