#include "sim/observe/findings/load_limits.hpp"

#include <fmt/core.h>

#include <cstring>
#include <map>

#include "models/riscv/instruction.hpp"

namespace stripesim {
namespace {

/// From tt-metal's dev_mem_map.h: the stack that its linker scripts insist on, and the room for one core's
/// kernels with their arguments.
constexpr std::uint32_t smallest_stack = 256;
constexpr std::size_t launch_room = 69 << 10;

/// Less our markers and the texts of prints, which a card's build has not.
std::uint32_t code_bytes_on_a_card(const Binary& binary) {
    const Segment& code = binary.code();
    const std::uint32_t size =
        binary.symbol("__text_end").value_or(Symbol{code.address}).address - code.address;
    std::uint32_t bytes = size;
    for (std::uint32_t at = 0; at + 4 <= size; at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &code.bytes[at], 4);
        if (bits(word, 0, 7) == abi::marker_opcode) bytes -= 4 * (1 + funct3(word));
    }
    return bytes;
}

std::uint32_t own_globals_bytes(const Binary& binary) {
    return static_cast<std::uint32_t>(binary.data().bytes.size()) - binary.exported_data_bytes();
}

bool globals_fit(const LaunchedRisc& risc, const TensixSpec& tensix) {
    return is_trisc(risc.processor) ||
           tensix.firmware_local_bytes + own_globals_bytes(*risc.binary) + smallest_stack <=
               tensix.local_ram_bytes;
}

std::optional<Explanation> excess_of(const LaunchedRisc& risc, const TensixSpec& tensix,
                                     std::uint32_t code_bytes) {
    const std::uint32_t instruction_ram = tensix.coprocessor.instruction_ram_bytes;
    if (risc.processor == Processor::ncrisc && instruction_ram > 0 && code_bytes > instruction_ram) {
        return Explanation{
            fmt::format("the kernel has {} bytes of code, and NCRISC's instruction RAM holds {}", code_bytes,
                        instruction_ram),
            "unroll and inline less, or run it on BRISC"};
    }
    if (!globals_fit(risc, tensix)) {
        return Explanation{
            fmt::format("the kernel has {} bytes of globals and constants, and beside firmware's {} and the "
                        "least stack, {} bytes of local RAM leave it {}",
                        own_globals_bytes(*risc.binary), tensix.firmware_local_bytes, tensix.local_ram_bytes,
                        std::int64_t{tensix.local_ram_bytes} - tensix.firmware_local_bytes - smallest_stack),
            "keep large tables in a circular buffer or an L1 buffer"};
    }
    if (risc.runtime_args.size() + risc.common_runtime_args.size() <= abi::max_runtime_args)
        return std::nullopt;
    return Explanation{
        fmt::format("the kernel has {} runtime arguments and {} common ones, and tt-metal takes {} in all",
                    risc.runtime_args.size(), risc.common_runtime_args.size(), abi::max_runtime_args),
        "pass long lists in a buffer"};
}

}  // namespace

void check_load_limits(const LaunchSetup& setup, const Roster& roster, Findings& findings) {
    std::map<const Binary*, std::uint32_t> code_bytes;
    std::map<NocCoord, std::size_t> loaded;
    for (const LaunchedRisc& risc : roster.all()) {
        const auto [code, is_new] = code_bytes.try_emplace(risc.binary.get());
        if (is_new) code->second = code_bytes_on_a_card(*risc.binary);
        std::optional<Explanation> excess = excess_of(risc, setup.chip.tensix, code->second);
        std::size_t& total = loaded[risc.tile];
        total += code->second + 4 * (risc.runtime_args.size() + risc.common_runtime_args.size());
        if (!excess && total > launch_room) {
            excess = {fmt::format("with this kernel the core has {} bytes of code and arguments, and "
                                  "tt-metal keeps {} for them",
                                  total, launch_room),
                      "unroll and inline less"};
        }
        if (excess) findings.add(FindingCode::kernel_too_large, {&risc}, [&] { return *excess; });
    }
}

std::uint32_t bytes_below_stack(const LaunchedRisc& risc, const TensixSpec& tensix) {
    const auto here = static_cast<std::uint32_t>(risc.binary->data().bytes.size());
    if (is_trisc(risc.processor) || !globals_fit(risc, tensix)) return here;
    return std::max(here, tensix.firmware_local_bytes + own_globals_bytes(*risc.binary));
}

}  // namespace stripesim
