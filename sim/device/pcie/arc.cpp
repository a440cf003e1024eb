#include "sim/device/pcie/arc.hpp"

#include <fmt/format.h>

#include "sim/device/card.hpp"
#include "sim/device/pcie/telemetry.hpp"

namespace stripesim {
namespace {

// Addresses and encodings are from isa (WormholeB0/ARCTile) and umd (device/arc).
namespace arc_map {
constexpr std::uint32_t shared_memory = 0x1000'0000;
constexpr std::uint32_t shared_memory_bytes = 0x8'0000;
/// Firmware chooses these places, and tells the driver.
constexpr std::uint32_t telemetry_table = shared_memory + 0x1000;
constexpr std::uint32_t telemetry_values = shared_memory + 0x1400;
constexpr std::uint32_t queue_directory = shared_memory + 0x1800;
constexpr std::uint32_t queues = shared_memory + 0x2000;
/// Wormhole's older telemetry, of which the driver reads the version to learn that there is a newer one.
constexpr std::uint32_t legacy_telemetry = shared_memory + 0x7'8D60;
/// The driver adds the memory's base to that address, which already has it, and so reads an alias.
constexpr std::uint32_t legacy_version = shared_memory + legacy_telemetry + 4 * 49;
constexpr std::uint32_t pending_dma = shared_memory + 0x7'84D4;

constexpr std::uint64_t reset_unit = 0x8003'0000;
constexpr std::uint64_t scratch(std::uint64_t index) { return reset_unit + 0x60 + 4 * index; }
constexpr std::uint64_t post_code = scratch(0);
constexpr std::uint64_t argument = scratch(3);
constexpr std::uint64_t message = scratch(5);
constexpr std::uint64_t control = reset_unit + 0x100;
constexpr std::uint32_t interrupt = 1U << 16;
constexpr std::uint64_t wormhole_telemetry_table = reset_unit + 0x1D0;
constexpr std::uint64_t wormhole_telemetry_values = reset_unit + 0x1D4;
constexpr std::uint64_t wormhole_queue_directory = reset_unit + 0x1D8;

constexpr std::uint64_t scratch_ram(std::uint64_t index) { return reset_unit + 0x400 + 4 * index; }
constexpr std::uint64_t boot_status = scratch_ram(2);
constexpr std::uint64_t blackhole_queue_directory = scratch_ram(11);
constexpr std::uint64_t blackhole_telemetry_values = scratch_ram(12);
constexpr std::uint64_t blackhole_telemetry_table = scratch_ram(13);
}  // namespace arc_map

/// A queue is a header, a ring of requests and a ring of responses. Its counters run twice round a ring.
namespace arc_queue {
constexpr std::uint32_t count = 4;
constexpr std::uint32_t entries = 4;
constexpr std::uint64_t entry_bytes = 32;
constexpr std::uint64_t bytes = (1 + 2 * entries) * entry_bytes;
constexpr std::uint64_t requests_written = 0;
constexpr std::uint64_t requests_read = 16;
constexpr std::uint64_t responses_written = 20;
}  // namespace arc_queue

enum class ArcMessage : std::uint32_t {
    nothing = 0x11,
    set_power = 0x21,
    get_legacy_telemetry = 0x2C,
    get_clock = 0x34,
    go_busy = 0x52,
    go_short_idle = 0x53,
    go_long_idle = 0x54,
    get_harvesting = 0x57,
    test = 0x90,
    allow_riscs = 0xBA,
};

}  // namespace

Arc::Arc(Card& card) : card_(card) {
    for (std::uint64_t index = 0; index < 8; ++index) words_[arc_map::scratch(index)] = 0;
    words_[arc_map::post_code] = 0xC0DE'0001;  // initialised
    words_[arc_map::control] = 0;
    publish_telemetry();
    if (generation_of(card.spec()) == Generation::blackhole) {
        words_[arc_map::boot_status] = 5;  // started, and taking messages
        make_queues();
    } else {
        words_[arc_map::pending_dma] = 0;
        words_[arc_map::wormhole_queue_directory] = 0;  // messages go by the scratch registers
    }
}

void Arc::publish_telemetry() {
    const auto entries = telemetry(card_.spec());
    words_[arc_map::telemetry_table] = 1;  // the table's version
    words_[arc_map::telemetry_table + 4] = static_cast<std::uint32_t>(entries.size());
    for (std::uint32_t index = 0; const auto& [tag, value] : entries) {
        words_[arc_map::telemetry_table + 8 + 4 * index] = index << 16 | static_cast<std::uint32_t>(tag);
        words_[arc_map::telemetry_values + 4 * index] = value;
        ++index;
    }
    if (generation_of(card_.spec()) == Generation::wormhole) {
        words_[arc_map::wormhole_telemetry_table] = arc_map::telemetry_table;
        words_[arc_map::wormhole_telemetry_values] = arc_map::telemetry_values;
        words_[arc_map::legacy_version] = entries.at(TelemetryTag::firmware_version);
    } else {
        words_[arc_map::blackhole_telemetry_table] = arc_map::telemetry_table;
        words_[arc_map::blackhole_telemetry_values] = arc_map::telemetry_values;
    }
}

void Arc::make_queues() {
    words_[arc_map::blackhole_queue_directory] = arc_map::queue_directory;
    words_[arc_map::queue_directory] = arc_map::queues;
    words_[arc_map::queue_directory + 4] = arc_queue::count << 8 | arc_queue::entries;
    for (std::uint64_t at = 0; at < arc_queue::count * arc_queue::bytes; at += 4)
        words_[arc_map::queues + at] = 0;
}

std::optional<std::uint32_t> Arc::read(std::uint64_t address) const {
    const auto found = words_.find(address);
    return found == words_.end() ? std::nullopt : std::optional(found->second);
}

bool Arc::write(std::uint64_t address, std::uint32_t word) {
    if (address - arc_map::shared_memory >= arc_map::shared_memory_bytes && !words_.contains(address))
        return false;
    words_[address] = word;
    if (address != arc_map::control || (word & arc_map::interrupt) == 0) return true;
    if (generation_of(card_.spec()) == Generation::wormhole) {
        answer_scratch_message();
    } else {
        for (std::uint64_t queue = 0; queue < arc_queue::count; ++queue) {
            answer_queue(arc_map::queues + queue * arc_queue::bytes);
        }
    }
    words_[address] &= ~arc_map::interrupt;
    return true;
}

void Arc::answer_scratch_message() {
    const std::uint32_t code = words_[arc_map::message] & 0xFF;
    words_[arc_map::argument] = answer(code, words_[arc_map::argument]);
    words_[arc_map::message] = code;  // with an exit status of 0 above it
}

void Arc::answer_queue(std::uint64_t queue) {
    using namespace arc_queue;
    const auto take_entry = [&](std::uint64_t counter, std::uint64_t ring) {
        const std::uint32_t position = words_[queue + counter];
        words_[queue + counter] = (position + 1) % (2 * entries);
        return queue + (1 + ring * entries + position % entries) * entry_bytes;
    };
    while (words_[queue + requests_read] != words_[queue + requests_written] % (2 * entries)) {
        const std::uint64_t request = take_entry(requests_read, 0);
        const std::uint64_t response = take_entry(responses_written, 1);
        words_[response] = 0;  // success
        words_[response + 4] = answer(words_[request] & 0xFF, words_[request + 4]);
    }
}

std::uint32_t Arc::answer(std::uint32_t code, std::uint32_t argument) {
    switch (static_cast<ArcMessage>(code)) {
        // The chip is always at its busy clock, and its cores obey soft reset alone.
        case ArcMessage::nothing:
        case ArcMessage::set_power:
        case ArcMessage::go_busy:
        case ArcMessage::go_short_idle:
        case ArcMessage::go_long_idle:
        case ArcMessage::allow_riscs: return 0;
        case ArcMessage::get_legacy_telemetry: return arc_map::legacy_telemetry;
        case ArcMessage::get_clock: return telemetry(card_.spec()).at(TelemetryTag::clock_mhz);
        case ArcMessage::get_harvesting: return fused_lines(card_.spec());
        case ArcMessage::test: return argument + 1;
    }
    card_.refuse(fmt::format("the host sent the ARC message {:#x}, which is not modelled", code));
}

}  // namespace stripesim
