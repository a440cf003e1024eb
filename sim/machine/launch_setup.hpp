#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kernels/abi/abi.hpp"
#include "models/chip/chip_spec.hpp"
#include "models/clock/cycle.hpp"
#include "models/riscv/address_range.hpp"
#include "sim/machine/buffer.hpp"

namespace stripesim {

struct DataFormat {
    std::string name;
    /// The value of tt-metal's `DataFormat`, in which this one is no format.
    static constexpr std::uint8_t unknown = 255;
    std::uint8_t code = 0;
};

/// One CB index on a set of cores. Indices that share a region have one entry each, at one address.
struct CircularBuffer {
    SourceLocation where;
    int index = 0;
    std::uint32_t address = 0;
    std::uint32_t total_size = 0;
    std::uint32_t page_size = 0;
    DataFormat data_format;
    std::uint32_t tile_height = 32;
    std::uint32_t tile_width = 32;
    std::uint32_t tile_faces = 4;
    std::uint32_t tile_bytes = 0;
    /// The L1 buffer that it is laid over, or empty.
    std::string buffer;
    std::vector<LogicalCoord> cores;
};

struct Semaphore {
    int id = 0;
    std::uint32_t initial_value = 0;
    std::vector<LogicalCoord> cores;
};

struct MeasureWindow {
    Cycle warmup_cycles = 0;
    Cycle window_cycles = 0;
};

/// Where kernels and their firmware keep what they all need. The defaults are those of `kernels/api`.
struct KernelLayout {
    std::uint32_t semaphore_base = abi::semaphore_base;
    /// CB 0's counters among the overlay's registers. Each later CB's are in the next stream.
    std::uint32_t pages_popped = abi::cb_pages_acked(0);
    std::uint32_t pages_pushed = abi::cb_pages_received(0);
    /// From one of a RISC's own views of a CB to the next.
    std::uint32_t cb_interface_bytes = sizeof(abi::LocalCBInterface);
    /// Words of L1 that the API shares between RISCs by rules of its own.
    AddressRange api_words{abi::shared_counters_base, abi::shared_counters_bytes};
    /// Below this address, only these ranges are for a kernel to change.
    std::optional<std::uint32_t> firmware_end;
    std::vector<AddressRange> writable{
        {abi::semaphore_base, abi::inline_write_base + abi::inline_write_bytes - abi::semaphore_base},
        {abi::runtime_args_base(0), abi::runtime_args_base(abi::kernel_riscs) - abi::runtime_args_base(0)}};

    /// Nothing if the address is in no semaphore's place.
    std::optional<std::uint32_t> semaphore_id(std::uint64_t address) const {
        const std::uint64_t id = (address - semaphore_base) / abi::semaphore_stride;
        return id < abi::max_semaphores ? std::optional(static_cast<std::uint32_t>(id)) : std::nullopt;
    }
};

/// What a host tells observers about a launch: what it has put where, and when to stop.
struct LaunchSetup {
    std::string file;
    std::string title;
    ChipSpec chip;
    /// The kernels are tt-metal's own builds, so advice must not speak of a scenario's keys.
    bool from_tt_metal = false;
    std::optional<MeasureWindow> measure;
    /// A run that is not over by then is stopped and reported as stuck.
    Cycle max_cycles = 0;
    /// The codes of the findings that the user accepts, and where that is said.
    std::vector<std::string> allowed_findings;
    SourceLocation allowed_findings_where;

    KernelLayout layout;
    /// The core that is each L1 bank.
    std::vector<LogicalCoord> l1_banks;
    std::vector<Buffer> buffers;
    std::vector<CircularBuffer> cbs;
    std::vector<Semaphore> semaphores;
};

/// The CB of this index on this core, or null.
inline const CircularBuffer* find_cb(const LaunchSetup& setup, LogicalCoord core, std::uint32_t index) {
    const auto found = std::ranges::find_if(setup.cbs, [&](const CircularBuffer& cb) {
        return static_cast<std::uint32_t>(cb.index) == index && std::ranges::count(cb.cores, core) > 0;
    });
    return found == setup.cbs.end() ? nullptr : &*found;
}

}  // namespace stripesim
