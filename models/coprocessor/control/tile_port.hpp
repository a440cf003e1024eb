#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "models/clock/cycle.hpp"
#include "models/coprocessor/deed.hpp"
#include "models/coprocessor/fault.hpp"
#include "models/riscv/address_range.hpp"
#include "models/tensix/processor.hpp"

namespace stripesim::coprocessor {

/// Where the RISCs find the coprocessor. From tt-isa-documentation: BabyRISCV/README.md.
namespace address {
inline constexpr AddressRange mover{0xFFB11000, 0x1000};
inline constexpr AddressRange debug{0xFFB12000, 0x1000};
inline constexpr AddressRange mop_config{0xFFB80000, 36};
inline constexpr std::uint32_t instruction_ram = 0xFFC00000;
inline constexpr AddressRange gprs{0xFFE00000, 0x1000};
/// BRISC has one such window for each thread.
inline constexpr AddressRange push{0xFFE40000, 0x30000};
inline constexpr std::uint32_t thread_done = 0xFFE80004;
inline constexpr std::uint32_t macro_ops_done = 0xFFE80008;
inline constexpr AddressRange semaphores{0xFFE80020, 32};
inline constexpr AddressRange mailboxes{0xFFEC0000, 0x4000};
inline constexpr AddressRange config{0xFFEF0000, 0x10000};
}  // namespace address

/// The rest of the tile, as the coprocessor reaches it.
class TilePort {
public:
    virtual ~TilePort() = default;

    /// In the present cycle. Nothing, or false, if the register is not modelled.
    virtual std::optional<std::uint32_t> read_register(std::uint32_t address) = 0;
    virtual bool write_register(std::uint32_t address, std::uint32_t value) = 0;
    virtual std::span<std::uint8_t> instruction_ram() = 0;
    /// These bytes of memory, or these registers, read differently after `cycle`.
    virtual void changed(AddressRange range, Cycle cycle) = 0;
    /// Bits 0 to 4 are BRISC, the three TRISCs and NCRISC.
    virtual void invalidate_instruction_caches(std::uint32_t cores) = 0;
    /// What the NIUs have been reading from L1 and writing to it just now.
    virtual double noc_bytes_per_cycle() = 0;
    /// The unpackers or packers have used as much of L1's banks as all of them give in this time.
    virtual void hold_banks(double cycles) = 0;
    /// Of the instruction that is being executed, which the port finds by `Coprocessor::executing`.
    virtual void did(Deed deed) = 0;
    /// What a core was stalled for may have come.
    virtual void resume(Processor processor) = 0;
    /// The core pushed an instruction that stops the run.
    virtual void fail(Processor processor, const CoprocessorFault& fault) = 0;
};

}  // namespace stripesim::coprocessor
