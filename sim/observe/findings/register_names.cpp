#include "sim/observe/findings/register_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

}  // namespace

std::optional<std::string> register_name(std::uint64_t address) {
    const auto block = std::ranges::find_if(register_blocks, [&](const RegisterBlock& each) {
        return each.first <= address && address <= each.last;
    });
    if (block == register_blocks.end()) return std::nullopt;
    return fmt::format("the register at {:#x} ({})", address, block->name);
}

}  // namespace stripesim
