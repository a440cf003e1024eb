#include "sim/device/launch/waits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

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

std::string describe_cb_poll(NocCoord tile, std::uint32_t address, const Peek& peek,
                             std::optional<std::uint32_t> first_stream) {
    const std::uint32_t stream = (address - overlay_registers.address) / overlay_stream_bytes;
    const std::uint32_t offset = address % overlay_stream_bytes;
    for (const auto [popped, pushed] : cb_counters) {
        if (offset != popped && offset != pushed) continue;
        const std::string cb = first_stream && stream >= *first_stream
                                   ? fmt::format("CB {}", stream - *first_stream)
                                   : fmt::format("the CB of stream {}", stream);
        // Kernels count pages in 16 bits.
        return fmt::format(
            "waits for {} in {}, with {} pushed and {} popped", offset == pushed ? "pages" : "room", cb,
            peek(tile, address - offset + pushed) & 0xFFFF, peek(tile, address - offset + popped) & 0xFFFF);
    }
    return fmt::format("polls the register at {:#x} of stream {}, which stays {}", address, stream,
                       peek(tile, address));
}

}  // namespace

Activity activity_waiting_on(std::uint32_t address) {
    if (address < local_ram_address) return Activity::semaphore;
    if (overlay_registers.holds(address)) return Activity::circular_buffer;
    return niu::is_register(address) ? barrier_on(address).value_or(Activity::niu) : Activity::coprocessor;
}

std::optional<std::uint32_t> first_cb_stream(const Segment& unpack_firmware) {
    constexpr std::uint32_t lui = 0x37;
    std::optional<std::uint32_t> first;
    for (std::size_t at = 0; at + 4 <= unpack_firmware.bytes.size(); at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &unpack_firmware.bytes[at], 4);
        if (bits(word, 0, 7) != lui || !overlay_registers.holds(word)) continue;
        const std::uint32_t stream = (word - overlay_registers.address) / overlay_stream_bytes;
        first = std::min(first.value_or(stream), stream);
    }
    return first;
}

std::string describe_thread_wait(const coprocessor::ThreadWait& wait) {
    const auto sides = [](std::uint8_t mask) {
        return std::array{"", "SrcA", "SrcB", "SrcA and SrcB"}.at(mask);
    };
    std::string cause = "a mutex that another thread holds";
    if (wait.semaphore_wait) {
        cause = fmt::format("the coprocessor's semaphore {} to {}",
                            std::countr_zero(wait.semaphore_wait->field(2, 8)),
                            wait.semaphore_wait->flag(0) ? "be posted" : "be taken");
    } else if (wait.banks && wait.banks->computing_valid != 0) {
        cause = fmt::format("the unpackers to fill {}", sides(wait.banks->computing_valid));
    } else if (wait.banks) {
        cause = fmt::format("the matrix unit to give back {}",
                            sides(wait.banks->unpacking_free | wait.banks->computing_free));
    }
    return fmt::format("has its {} wait for {}",
                       name_of(coprocessor::Instruction{wait.instruction.word}.opcode()), cause);
}

std::string describe_poll(NocCoord tile, std::uint32_t address, const Peek& peek,
                          std::optional<std::uint32_t> first_cb_stream) {
    const std::uint32_t word = address & ~3U;
    const std::uint32_t noc = (word - niu::base_address) / niu::noc_stride;
    switch (activity_waiting_on(word)) {
        case Activity::semaphore:
            return fmt::format("polls the word at {:#x}, which stays {}", word, peek(tile, word));
        case Activity::circular_buffer: return describe_cb_poll(tile, word, peek, first_cb_stream);
        case Activity::niu: return fmt::format("waits for a command buffer of NoC {}", noc);
        case Activity::coprocessor:
            return fmt::format("waits for the coprocessor, at the register {:#x}", word);
        default:
            return fmt::format("waits in a barrier on NoC {}, whose counter at {:#x} stays {}", noc, word,
                               peek(tile, word));
    }
}

}  // namespace stripesim
