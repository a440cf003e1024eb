#include "sim/observe/findings/faults.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "kernels/abi/abi.hpp"
#include "models/tensix/tile_registers.hpp"
#include "sim/observe/findings/load_limits.hpp"

namespace stripesim {
namespace {

struct RegisterBlock {
    std::uint32_t first;
    std::uint32_t last;
    const char* name;
};

/// From tt-isa-documentation: the memory maps of both chips' RISC-V cores.
constexpr auto register_blocks = std::to_array<RegisterBlock>({
    {0xFFB11000, 0xFFB11FFF, "TDMA"},
    {0xFFB12000, 0xFFB12FFF, "tile control and debug"},
    {0xFFB13000, 0xFFB13FFF, "interrupt controller"},
    {0xFFB14000, 0xFFB1DFFF, "the slow path to local RAM"},
    {0xFFB20000, 0xFFB2FFFF, "the NIU of NoC 0"},
    {0xFFB30000, 0xFFB3FFFF, "the NIU of NoC 1"},
    {0xFFB40000, 0xFFB7FFFF, "the NoC overlay's streams"},
    {0xFFB80000, 0xFFB8FFFF, "the MOP expander"},
    {0xFFBD8000, 0xFFBDFFFF, "the coprocessor's Dst"},
    {0xFFC00000, 0xFFC0FFFF, "NCRISC's instruction RAM"},
    {0xFFE00000, 0xFFE3FFFF, "the coprocessor's GPRs"},
    {0xFFE40000, 0xFFE7FFFF, "the coprocessor's instruction queues"},
    {0xFFE80000, 0xFFEBFFFF, "PC buffers and the coprocessor's semaphores"},
    {0xFFEC0000, 0xFFEC3FFF, "mailboxes"},
    {0xFFEF0000, 0xFFEFFFFF, "the coprocessor's configuration"},
});

/// Such as "the register at 0xffb11004 (TDMA)"; nothing where a Tensix has no registers.
std::optional<std::string> register_name(std::uint64_t address) {
    const auto block = std::ranges::find_if(register_blocks, [&](const RegisterBlock& each) {
        return each.first <= address && address <= each.last;
    });
    if (block == register_blocks.end()) return std::nullopt;
    return fmt::format("the register at {:#x} ({})", address, block->name);
}

struct FaultReport {
    FindingCode code;
    Explanation explanation;
};

FaultReport diagnose_stack(const LaunchSetup& setup, const Site& site, std::uint32_t stack_pointer) {
    const std::uint32_t ram = setup.chip.tensix.local_ram_bytes;
    const auto globals = bytes_below_stack(*site.risc, setup.chip.tensix);
    const std::string& function = site.risc->binary->place(site.pc).function;
    return {FindingCode::stack_overflow,
            {fmt::format("{} takes the stack to {} bytes, and the limit is {}: {} of local RAM, less {} of "
                         "the kernel's and firmware's globals",
                         function.empty() ? "a library function" : function,
                         abi::local_ram_base + ram - stack_pointer, ram - globals, ram, globals),
             "keep large arrays in L1, in a circular buffer used as scratch, and bound any recursion"}};
}

FaultReport not_modelled(const std::string& access) {
    return {FindingCode::unmodelled_register,
            {access + ", which stripesim does not model",
             "leave the access out, or use the dataflow API's call for it; docs/findings.md lists the "
             "registers that are modelled"}};
}

FaultReport diagnose_access(const LaunchSetup& setup, const Site& site, const CoreFault& fault) {
    const TensixSpec& tensix = setup.chip.tensix;
    const bool store = fault.cause == CoreFault::Cause::bad_store;
    if (const auto name = register_name(fault.value)) {
        if (!store || fault.value / 4 != tile_register::soft_reset / 4)
            return not_modelled(
                fmt::format("{} {} {}", site.call("the kernel"), store ? "stores to" : "loads from", *name));
        return not_modelled("the kernel starts or stops cores through the soft reset register");
    }
    return {FindingCode::bad_address,
            {fmt::format(
                 "{} {} address {:#x}, where there is no memory: L1 ends at {:#x}, and local RAM is {:#x} "
                 "to {:#x}",
                 site.call("the kernel"), store ? "stores to" : "loads from", fault.value, tensix.l1_bytes,
                 abi::local_ram_base, abi::local_ram_base + tensix.local_ram_bytes),
             "check the pointer and its index; DRAM and other cores are reached only through the NoC"}};
}

FaultReport diagnose(const LaunchSetup& setup, const Site& site, const CoreFault& fault) {
    switch (fault.cause) {
        case CoreFault::Cause::illegal_instruction:
            return {FindingCode::illegal_instruction,
                    {fmt::format("the core cannot execute the instruction {:#010x}", fault.value),
                     setup.from_tt_metal
                         ? "use only this chip's instructions, and look for a write over the kernel's code"
                         : "use only this chip's RV32 instructions; Tensix compute instructions need "
                           "stripesim exec"}};
        case CoreFault::Cause::trap:
            return {FindingCode::trap,
                    {"the kernel executes a trap (ebreak or ecall), which stops the core",
                     "besides __builtin_trap, the compiler puts one after a null pointer's use or a division "
                     "by 0"}};
        case CoreFault::Cause::wild_jump:
            return {FindingCode::wild_jump,
                    {fmt::format("the kernel jumps to {:#x}, which is not in its code", fault.value),
                     "look for a bad function pointer, or a local array's overrun that reaches a return "
                     "address"}};
        case CoreFault::Cause::unmodelled_csr:
            return not_modelled(fmt::format(
                "the kernel uses the CSR {:#x} other than to read a counter or to set cfg0", fault.value));
        case CoreFault::Cause::stack_overflow: return diagnose_stack(setup, site, fault.value);
        default: return diagnose_access(setup, site, fault);
    }
}

FaultReport diagnose(const Site& site, const CoprocessorFault& fault) {
    const std::string given = fmt::format("{} gives the coprocessor {} ({:#010x})", site.call("the kernel"),
                                          fault.name, fault.word);
    const std::string mode = fault.mode.empty() ? "" : ": " + fault.mode;
    if (fault.is_undefined) {
        return {FindingCode::illegal_instruction,
                {given + ", whose result a card leaves undefined" + mode,
                 "check that the unit was initialised for this operation and these data formats"}};
    }
    return {FindingCode::unmodelled_instruction,
            {given + ", which stripesim does not model" + mode,
             "docs/coprocessor.md lists what is not modelled"}};
}

Explanation explain_missing_tile(const FloorPlan& floor_plan, const LaunchSetup& setup,
                                 const TransferFault& fault) {
    const auto tile = floor_plan.to_noc(fault.target);
    const char* what = "is off the grid";
    if (tile)
        what = floor_plan.kind(*tile) == TileKind::other ? "is neither a Tensix nor DRAM" : "is fused off";
    const auto virtual_of = [&](int x, int y) {
        return floor_plan.to_translated(floor_plan.to_noc(LogicalCoord{x, y}));
    };
    const TranslatedCoord first = virtual_of(0, 0);
    const TranslatedCoord last = virtual_of(floor_plan.logical_width() - 1, floor_plan.logical_height() - 1);
    return {fmt::format("names the tile ({},{}), which {}", fault.target.x, fault.target.y, what),
            fmt::format(
                "kernels use virtual coordinates, here ({},{}) to ({},{}) for the cores: pass "
                "{} as an argument",
                first.x, first.y, last.x, last.y,
                setup.from_tt_metal ? "the result of worker_core_from_logical_core" : "\"=virtual(x, y)\"")};
}

bool is_tensix(const FloorPlan& floor_plan, TranslatedCoord target) {
    const auto tile = floor_plan.to_noc(target);
    return tile && floor_plan.kind(*tile) == TileKind::tensix;
}

Explanation explain_remote_range(const FloorPlan& floor_plan, const LaunchSetup& setup,
                                 const TransferFault& fault) {
    const bool dram = !is_tensix(floor_plan, fault.target);
    return {fmt::format(
                "moves {} at address {:#x} of the tile ({},{}), past the end of {}, which has {:#x} bytes",
                counted(fault.bytes, "byte"), fault.address, fault.target.x, fault.target.y,
                dram ? "its DRAM bank" : "its L1",
                dram ? floor_plan.spec().bank_bytes : setup.chip.tensix.l1_bytes),
            "check the base address, the page number and the size"};
}

FaultReport diagnose(const FloorPlan& floor_plan, const LaunchSetup& setup, const TransferFault& fault) {
    using enum TransferFault::Cause;
    switch (fault.cause) {
        case off_grid:
        case no_memory_there:
            return {FindingCode::bad_target, explain_missing_tile(floor_plan, setup, fault)};
        case remote_address:
            if (const auto name = register_name(fault.address); name && is_tensix(floor_plan, fault.target))
                return not_modelled(
                    fmt::format("reaches {} of the tile ({},{})", *name, fault.target.x, fault.target.y));
            return {FindingCode::bad_target, explain_remote_range(floor_plan, setup, fault)};
        case local_address:
            return {FindingCode::bad_target,
                    {fmt::format("moves {} at the local address {:#x}, outside L1, which ends at {:#x}",
                                 counted(fault.bytes, "byte"), fault.address, setup.chip.tensix.l1_bytes),
                     "the NoC reaches only L1, so not a local or global variable: use a circular buffer"}};
        case not_for_dram:
            return {FindingCode::bad_target,
                    {fmt::format(
                         "sends an atomic or an inline write to the {} tile ({},{}), and only L1 takes them",
                         floor_plan.to_noc(fault.target) == floor_plan.spec().pcie ? "PCIe" : "DRAM",
                         fault.target.x, fault.target.y),
                     "aim it at a core's L1, or use noc_async_write"}};
        case no_receivers:
            return {FindingCode::bad_target,
                    {"multicasts to a rectangle that holds no other live core",
                     "skip the multicast when there is no receiver"}};
        case unmodelled_command:
            return {FindingCode::unmodelled_register,
                    {fmt::format("gives the NIU a command with {}, which stripesim does not model",
                                 fault.feature),
                     "use the dataflow API's calls; docs/findings.md lists what is modelled"}};
        case no_host_memory:
            return {FindingCode::bad_target,
                    {fmt::format(
                         "moves {} at address {:#x} of the PCIe tile ({},{}), where the host has no memory",
                         counted(fault.bytes, "byte"), fault.address, fault.target.x, fault.target.y),
                     "only a program under `stripesim exec` can give a kernel memory of the host's"}};
        case buffer_busy:
            return {FindingCode::bad_command,
                    {"starts a command in an NIU command buffer that still holds the last one",
                     fmt::format("wait for the buffer; if two RISCs use this NoC, give both noc_mode = {}",
                                 setup.from_tt_metal ? "DM_DYNAMIC_NOC" : "\"dynamic\"")}};
        default:
            return {
                FindingCode::bad_command,
                {"gives the NIU a command that it does not have: a multicast read, or a request on VC 6 or 7",
                 "requests go on VCs 0 to 3, and multicast writes on VCs 4 and 5"}};
    }
}

FaultReport diagnose_command(const FloorPlan& floor_plan, const LaunchSetup& setup, const Site& site,
                             const TransferFault& fault) {
    FaultReport report = diagnose(floor_plan, setup, fault);
    report.explanation.message = site.call("the kernel") + " " + report.explanation.message;
    const bool may_be_misaimed = fault.cause == TransferFault::Cause::no_memory_there ||
                                 fault.cause == TransferFault::Cause::remote_address;
    if (const auto corner = floor_plan.to_noc(TranslatedCoord{}, site.risc->noc);
        may_be_misaimed && corner != NocCoord{} && !setup.from_tt_metal) {
        report.explanation.fix += fmt::format(
            ". On NoC 1 the DRAM tile (x,y) is given as ({} - x, {} - y): pass \"=endpoint(bank, port)\"",
            floor_plan.width() - 1, floor_plan.height() - 1);
    }
    return report;
}

}  // namespace

void report_fault(const FloorPlan& floor_plan, const LaunchSetup& setup, const Site& site,
                  const RiscFault& fault, Findings& findings) {
    FaultReport report;
    if (const auto* core = std::get_if<CoreFault>(&fault)) {
        report = diagnose(setup, site, *core);
    } else if (const auto* transfer = std::get_if<TransferFault>(&fault)) {
        report = diagnose_command(floor_plan, setup, site, *transfer);
    } else {
        report = diagnose(site, std::get<CoprocessorFault>(fault));
    }
    findings.add_fatal(report.code, {site}, {}, report.explanation);
}

}  // namespace stripesim
