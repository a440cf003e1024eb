#include "sim/observe/debug_log.hpp"

#include <algorithm>

#include "models/chip/host.hpp"
#include "models/riscv/hart.hpp"
#include "models/tensix/tile_registers.hpp"

namespace stripesim {
namespace {

constexpr std::size_t longest_line = 16384;
constexpr std::size_t deepest_zone = 1024;

std::uint64_t joined_words(std::uint32_t low, std::uint32_t high) { return std::uint64_t{high} << 32 | low; }

std::string string_at(Host& host, const LaunchedRisc& risc, std::uint32_t address) {
    constexpr std::uint32_t longest_string = 1024;
    const TensixSpec& spec = host.chip().spec().tensix;
    const bool is_local = address >= local_ram_address;
    const std::uint32_t offset = is_local ? address - local_ram_address : address;
    const std::uint32_t extent = is_local ? spec.local_ram_bytes : spec.l1_bytes;
    if (offset >= extent) return "{bad string}";
    std::vector<std::uint8_t> bytes(std::min(longest_string, extent - offset));
    host.read(risc.tile, (is_local ? tile_register::local_ram_window(risc.processor) : 0) + offset, bytes);
    return {bytes.begin(), std::ranges::find(bytes, 0)};
}

}  // namespace

void DebugLog::observe(abi::Marker marker, std::span<const std::uint32_t> operands, std::uint32_t pc,
                       Cycle now) {
    using enum abi::Marker;
    const std::size_t count = operands.size();
    if (marker == zone_begin && zones_.size() < deepest_zone) {
        zones_.push_back({risc_.binary->label(pc), now});
    } else if (marker == zone_end && !zones_.empty()) {
        end_zone(now);
    } else if (marker == timestamped_data && count == 2) {
        keep_data(risc_.binary->label(pc), joined_words(operands[0], operands[1]), now);
    } else if (marker == event && count == 1) {
        keep_data("event", operands[0], now);
    } else if (marker == abi::Marker::waypoint) {
        waypoint_ = risc_.binary->label(pc);
    } else if (marker == assert_failed && count == 1) {
        const std::string condition = string_at(host_, risc_, operands[0]);
        for (KernelObserver* observer : recording_.observers)
            observer->assert_failed({&risc_, pc, now}, condition);
    } else if (marker == print && count == 3) {
        append(printer_.stream(value_of(operands)), now);
    } else if (marker == print_argument && count == 3) {
        printer_.add_argument(value_of(operands));
    } else if (marker == print_format && count == 1) {
        append(printer_.format(string_at(host_, risc_, operands[0])), now);
    }
}

void DebugLog::finish() {
    if (!line_.empty()) append("\n", line_start_);
}

void DebugLog::append(std::string_view text, Cycle now) {
    for (const char character : text) {
        if (line_.empty()) line_start_ = now;
        if (character != '\n') line_ += character;
        if (character != '\n' && line_.size() < longest_line) continue;
        keep_line();
        line_.clear();
    }
}

void DebugLog::keep_line() {
    if (recording_.notes_left < 0) return;
    constexpr std::size_t characters_per_note = 100;
    recording_.notes_left -= static_cast<std::int64_t>(1 + line_.size() / characters_per_note);
    const char* cut = "(the kernels have printed too much: no more is kept)";
    recording_.prints.push_back(
        {risc_.core, risc_.processor, line_start_, recording_.notes_left < 0 ? cut : line_});
}

void DebugLog::end_zone(Cycle now) {
    const auto [name, start] = zones_.back();
    zones_.pop_back();
    ZoneTotal& total = result_.zones[std::string(name)];
    ++total.count;
    total.cycles += now - start;
    if (result_.zone_spans.size() < recording_.most_spans)
        result_.zone_spans.push_back({std::string(name), start, now});
}

void DebugLog::keep_data(std::string_view name, std::uint64_t value, Cycle cycle) {
    if (recording_.notes_left <= 0) return;
    --recording_.notes_left;
    result_.data.push_back({std::string(name), value, cycle});
}

PrintedValue DebugLog::value_of(std::span<const std::uint32_t> operands) const {
    const auto kind = static_cast<abi::Printed>(operands[0]);
    return {kind, joined_words(operands[1], operands[2]),
            kind == abi::Printed::text ? string_at(host_, risc_, operands[1]) : ""};
}

}  // namespace stripesim
