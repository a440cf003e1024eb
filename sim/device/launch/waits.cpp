#include "sim/device/launch/waits.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "models/coprocessor/coprocessor.hpp"
#include "models/memory/tile_memory.hpp"
#include "models/niu/registers.hpp"
#include "models/riscv/hart.hpp"

namespace stripesim {
namespace {

constexpr AddressRange overlay_registers{TileMemory::overlay_base, TileMemory::overlay_bytes};
constexpr std::uint32_t overlay_stream_bytes = 0x1000;

struct CbCounters {
    std::uint32_t popped;
    std::uint32_t pushed;
};

/// Wormhole's and Blackhole's, within a stream. From tt-metal's stream_io_map.h and noc_overlay_parameters.h.
constexpr std::array<CbCounters, 2> cb_counters{{{0x0C, 0x10}, {0x20, 0x28}}};

/// Nothing for any other register of an NIU.
std::optional<Activity> barrier_on(std::uint32_t address) {
    const std::uint32_t counter = (address % niu::noc_stride - niu::first_counter) / 4;
    if (counter >= niu::first_outgoing + 16) return std::nullopt;
    if (counter == niu::nonposted_writes_sent || counter == niu::posted_writes_sent ||
        counter >= niu::first_outgoing)
        return Activity::write_flush;
    // The counts by transaction id are of reads and writes alike. Kernels use them mostly for reads.
    return counter <= niu::write_acks ? Activity::write_barrier : Activity::read_barrier;
}

}  // namespace

Activity activity_waiting_on(std::uint32_t address) {
    if (address < local_ram_address) return Activity::semaphore;
    if (overlay_registers.holds(address)) return Activity::circular_buffer;
    return niu::is_register(address) ? barrier_on(address).value_or(Activity::niu) : Activity::coprocessor;
}

std::pair<std::uint32_t, std::uint32_t> cb_counters_in(std::uint32_t stream, bool is_blackhole) {
    const std::uint32_t first = overlay_registers.address + stream * overlay_stream_bytes;
    const auto [popped, pushed] = cb_counters[is_blackhole ? 1 : 0];
    return {first + popped, first + pushed};
}

RiscStatus::ThreadStall describe_thread_wait(const coprocessor::ThreadWait& wait, Processor waiter) {
    const auto sides = [](std::uint8_t mask) {
        return std::array{"", "SrcA", "SrcB", "SrcA and SrcB"}.at(mask);
    };
    std::string cause = "a mutex that another thread holds";
    Processor awaited = waiter == Processor::trisc1 ? Processor::trisc2 : Processor::trisc1;
    if (wait.semaphore_wait && wait.semaphore_wait->field(2, 8) == 2) {
        cause = wait.semaphore_wait->flag(0) ? "math to commit Dst" : "the packers to release Dst";
    } else if (wait.semaphore_wait) {
        cause = fmt::format("the coprocessor's semaphore {} to {}",
                            std::countr_zero(wait.semaphore_wait->field(2, 8)),
                            wait.semaphore_wait->flag(0) ? "be posted" : "be taken");
    } else if (wait.banks && wait.banks->computing_valid != 0) {
        cause = fmt::format("the unpackers to fill {}", sides(wait.banks->computing_valid));
        awaited = Processor::trisc0;
    } else if (wait.banks) {
        cause = fmt::format("the matrix unit to give back {}",
                            sides(wait.banks->unpacking_free | wait.banks->computing_free));
    }
    return {fmt::format("has its {} wait for {}",
                        name_of(coprocessor::Instruction{wait.instruction.word}.opcode()), cause),
            awaited};
}

std::string describe_poll(NocCoord tile, std::uint32_t address, const Peek& peek) {
    const std::uint32_t word = address & ~3U;
    const std::uint32_t noc = (word - niu::base_address) / niu::noc_stride;
    switch (activity_waiting_on(word)) {
        case Activity::semaphore:
            return fmt::format("polls the word at {:#x}, which stays {}", word, peek(tile, word));
        case Activity::circular_buffer:
            return fmt::format("polls the overlay's register at {:#x}, which stays {}", word,
                               peek(tile, word));
        case Activity::niu: return fmt::format("waits for a command buffer of NoC {}", noc);
        case Activity::coprocessor:
            return fmt::format("waits for the coprocessor, at the register {:#x}", word);
        default:
            return fmt::format("waits in a barrier on NoC {}, whose counter at {:#x} stays {}", noc, word,
                               peek(tile, word));
    }
}

}  // namespace stripesim
